// Where Godot enters: finds the engine's functions, and registers the class `RagsmithRuntime`.
#include "app/godot/runtime.h"

#include <exception>

namespace ragsmith::godot {
namespace {

constexpr const char* className = "RagsmithRuntime";
constexpr const char* parentName = "RefCounted";

using FindFunction = void (*(*)(const char* name))();

bool findEngine(FindFunction find) {
    bool all = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        all = all && function;
    };
    load(engine.printError, "print_error");
    load(engine.variantNewCopy, "variant_new_copy");
    load(engine.variantDestroy, "variant_destroy");
    load(engine.variantGetType, "variant_get_type");
    load(engine.variantConstruct, "variant_construct");
    load(engine.variantCall, "variant_call");
    load(engine.variantGetIndexed, "variant_get_indexed");
    load(engine.variantSetKeyed, "variant_set_keyed");
    load(engine.getVariantFromTypeConstructor, "get_variant_from_type_constructor");
    load(engine.getVariantToTypeConstructor, "get_variant_to_type_constructor");
    load(engine.variantGetPtrDestructor, "variant_get_ptr_destructor");
    load(engine.stringNewWithUtf8Chars, "string_new_with_utf8_chars");
    load(engine.stringToUtf8Chars, "string_to_utf8_chars");
    load(engine.stringNameNewWithUtf8Chars, "string_name_new_with_utf8_chars");
    load(engine.packedFloat32ArrayOperatorIndexConst, "packed_float32_array_operator_index_const");
    load(engine.packedVector3ArrayOperatorIndexConst, "packed_vector3_array_operator_index_const");
    load(engine.classdbConstructObject2, "classdb_construct_object2");
    load(engine.objectSetInstance, "object_set_instance");
    load(engine.classdbRegisterExtensionClass4, "classdb_register_extension_class4");
    load(engine.classdbRegisterExtensionClassMethod, "classdb_register_extension_class_method");
    load(engine.classdbUnregisterExtensionClass, "classdb_unregister_extension_class");
    load(engine.classdbGetMethodBind, "classdb_get_method_bind");
    load(engine.objectMethodBindPtrcall, "object_method_bind_ptrcall");
    return all;
}

void* createInstance(void* /*userdata*/, Flag notify) {
    void* object = engine.classdbConstructObject2(StringName(parentName).pointer());
    engine.objectSetInstance(object, StringName(className).pointer(), new Runtime);
    if (notify != 0) {
        const int64_t postInitialize = 0;
        const Flag reversed = 0;
        const std::array<const void*, 2> arguments{&postInitialize, &reversed};
        engine.objectMethodBindPtrcall(findMethod(notification), object, arguments.data(), nullptr);
    }
    return object;
}

void freeInstance(void* /*userdata*/, void* instance) {
    delete static_cast<Runtime*>(instance);
}

/// A failure is printed as an error of Godot's, and gives nil.
void callMethod(void* userdata, void* instance, const void* const* arguments, int64_t count, void* result,
                CallError* /*error*/) {
    const auto& method = *static_cast<const Method*>(userdata);
    try {
        *static_cast<Variant*>(result) = method.call(*static_cast<Runtime*>(instance), {{arguments, size_t(count)}});
    } catch (const std::exception& failure) {
        engine.printError((std::string("Ragsmith: ") + failure.what()).c_str(), method.name, className, 0, 0);
    }
}

void initialize(void* library, int level) {
    if (level != sceneLevel) {
        return;
    }
    StringName name(className);
    const ClassCreationInfo4 info{
        .isExposed = 1, .createInstanceFunc = createInstance, .freeInstanceFunc = freeInstance};
    engine.classdbRegisterExtensionClass4(library, name.pointer(), StringName(parentName).pointer(), &info);
    StringName nameless("");
    uintptr_t emptyString = 0;
    PropertyInfo result{
        .name = nameless.pointer(), .className = nameless.pointer(), .hintString = &emptyString, .usage = anyTypeUsage};
    for (const Method& method : methods()) {
        StringName methodName(method.name);
        const ClassMethodInfo described{.name = methodName.pointer(),
                                        .methodUserdata = const_cast<Method*>(&method),
                                        .callFunc = callMethod,
                                        .methodFlags = varargMethod,
                                        .hasReturnValue = 1,
                                        .returnValueInfo = &result};
        engine.classdbRegisterExtensionClassMethod(library, name.pointer(), &described);
    }
}

void deinitialize(void* library, int level) {
    if (level == sceneLevel) {
        engine.classdbUnregisterExtensionClass(library, StringName(className).pointer());
    }
}

} // namespace

extern "C" Flag ragsmithGodotEntry(FindFunction find, void* library, Initialization* out) {
    *out = {sceneLevel, library, initialize, deinitialize};
    return findEngine(find);
}

} // namespace ragsmith::godot
