#include "core/platform/graphics/context.h"

#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

#include <array>

namespace ragsmith {
namespace {

/// WGL has no context without a window. This one is never shown.
struct WglContext : HiddenContext {
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    HDC device = window != nullptr ? GetDC(window) : nullptr;
    HGLRC context = nullptr;

    ~WglContext() override {
        use(nullptr);
        if (window != nullptr) {
            ReleaseDC(window, device);
            DestroyWindow(window);
        }
    }

    bool use(HGLRC next) {
        if (context != nullptr) {
            wglMakeCurrent(nullptr, nullptr);
            wglDeleteContext(context);
        }
        context = next;
        return context != nullptr && wglMakeCurrent(device, context) != 0;
    }
};

} // namespace

tl::expected<std::unique_ptr<HiddenContext>, std::string> HiddenContext::create() {
    auto made = std::make_unique<WglContext>();
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 32};
    // Only an old kind of context can tell how to make a new one.
    if (made->device == nullptr ||
        SetPixelFormat(made->device, ChoosePixelFormat(made->device, &format), &format) == 0 ||
        !made->use(wglCreateContext(made->device))) {
        return tl::make_unexpected("Windows has no OpenGL driver to give");
    }
    const auto createContext = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
        reinterpret_cast<void (*)()>(wglGetProcAddress("wglCreateContextAttribsARB")));
    constexpr std::array<int, 7> wanted{
        WGL_CONTEXT_MAJOR_VERSION_ARB,    3, WGL_CONTEXT_MINOR_VERSION_ARB, 3, WGL_CONTEXT_PROFILE_MASK_ARB,
        WGL_CONTEXT_CORE_PROFILE_BIT_ARB, 0};
    if (createContext == nullptr || !made->use(createContext(made->device, nullptr, wanted.data()))) {
        return tl::make_unexpected("the graphics driver gave no such context");
    }
    return made;
}

std::string openGlRemedy() {
    return "Install the newest graphics driver from the maker of the card. With no card, as in a virtual machine, put "
           "opengl32.dll and libgallium_wgl.dll of Mesa's software renderer beside Ragsmith's programs.";
}

} // namespace ragsmith
