# MinGW-w64 for 64-bit Windows. The POSIX variant is the one that has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(CMAKE_FIND_ROOT_PATH $ENV{RAGSMITH_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_PREFIX_PATH $ENV{RAGSMITH_WINDOWS_PREFIX})
set(ENV{PKG_CONFIG_LIBDIR} $ENV{RAGSMITH_WINDOWS_PREFIX}/lib/pkgconfig)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# Debian's Qt, of the same version, lends moc and rcc.
set(QT_HOST_PATH /usr CACHE PATH "")
file(GLOB host_packages /usr/lib/*/cmake/Qt6HostInfo)
cmake_path(GET host_packages PARENT_PATH host_packages)
set(QT_HOST_PATH_CMAKE_DIR ${host_packages} CACHE PATH "")
