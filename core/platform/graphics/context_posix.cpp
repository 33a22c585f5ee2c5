#include "core/platform/graphics/context.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>

namespace ragsmith {
namespace {

/// Mesa's surfaceless platform, or else the first device, which is how other vendors draw with no display.
EGLDisplay openDisplay() {
    const auto ready = [](EGLDisplay display) {
        return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE;
    };
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (ready(display)) {
            return display;
        }
    }
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
        eglQueryDevicesEXT(1, &device, &count) == EGL_TRUE && count > 0) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (ready(display)) {
            return display;
        }
    }
    return EGL_NO_DISPLAY;
}

struct EglContext : HiddenContext {
    EGLDisplay display = openDisplay(); ///< Shared by the whole process, so never terminated.
    EGLContext context = EGL_NO_CONTEXT;

    ~EglContext() override {
        if (context != EGL_NO_CONTEXT) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
        }
    }
};

} // namespace

tl::expected<std::unique_ptr<HiddenContext>, std::string> HiddenContext::create() {
    if (!epoxy_has_egl()) {
        return tl::make_unexpected("there is no EGL library");
    }
    auto made = std::make_unique<EglContext>();
    if (made->display == EGL_NO_DISPLAY) {
        return tl::make_unexpected("no EGL driver works without a display");
    }
    constexpr std::array<EGLint, 7> wanted{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    made->context = eglCreateContext(made->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    if (made->context == EGL_NO_CONTEXT ||
        eglMakeCurrent(made->display, EGL_NO_SURFACE, EGL_NO_SURFACE, made->context) != EGL_TRUE) {
        return tl::make_unexpected("the EGL driver gave no such context");
    }
    return made;
}

std::string openGlRemedy() {
    return "Update the graphics driver, or install Mesa's software renderer (on Debian, libegl-mesa0 and "
           "libgl1-mesa-dri).";
}

} // namespace ragsmith
