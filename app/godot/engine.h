#pragma once

#include <cstdint>

// The little of Godot's extension interface that the add-on uses, as of Godot 4.4. A test holds each declaration to the
// header and the list of methods that the engine dumps.
namespace ragsmith::godot {

using Flag = uint8_t;

enum class Type : int {
    Nil = 0,
    Bool = 1,
    Int = 2,
    Float = 3,
    String = 4,
    Vector3 = 9,
    Transform3D = 18,
    StringName = 21,
    Object = 24,
    Dictionary = 27,
    Array = 28,
    PackedFloat32Array = 32,
    PackedVector3Array = 36,
};

inline constexpr int variantBytes = 24; ///< In an engine of single precision.
inline constexpr int packedArrayBytes = 16;
inline constexpr int sceneLevel = 2;
inline constexpr uint32_t varargMethod = 1 | 16;
inline constexpr uint32_t anyTypeUsage = 131072;

struct CallError {
    int error;
    int32_t argument;
    int32_t expected;
};

struct Initialization {
    int minimumInitializationLevel;
    void* userdata;
    void (*initialize)(void* userdata, int level);
    void (*deinitialize)(void* userdata, int level);
};

struct ClassCreationInfo4 {
    Flag isVirtual;
    Flag isAbstract;
    Flag isExposed;
    Flag isRuntime;
    const void* unusedBefore[12];
    void* (*createInstanceFunc)(void* userdata, Flag notify);
    void (*freeInstanceFunc)(void* userdata, void* instance);
    const void* unusedAfter[5];
};

struct PropertyInfo {
    Type type;
    void* name;
    void* className;
    uint32_t hint;
    void* hintString;
    uint32_t usage;
};

struct ClassMethodInfo {
    void* name;
    void* methodUserdata;
    void (*callFunc)(void* userdata, void* instance, const void* const* arguments, int64_t count, void* result,
                     CallError* error);
    const void* ptrcallFunc;
    uint32_t methodFlags;
    Flag hasReturnValue;
    PropertyInfo* returnValueInfo;
    int returnValueMetadata;
    uint32_t argumentCount;
    PropertyInfo* argumentsInfo;
    int* argumentsMetadata;
    uint32_t defaultArgumentCount;
    void** defaultArguments;
};

using Conversion = void (*)(void* to, void* from);
using Destructor = void (*)(void* value);

/// Each is found by its name in snake case.
struct Engine {
    void (*printError)(const char* text, const char* function, const char* file, int32_t line, Flag notifyEditor);
    void (*variantNewCopy)(void* to, const void* from);
    void (*variantDestroy)(void* variant);
    Type (*variantGetType)(const void* variant);
    void (*variantConstruct)(Type type, void* to, const void* const* arguments, int32_t count, CallError* error);
    void (*variantCall)(void* variant, const void* method, const void* const* arguments, int64_t count, void* result,
                        CallError* error);
    void (*variantGetIndexed)(const void* variant, int64_t index, void* result, Flag* valid, Flag* outside);
    void (*variantSetKeyed)(void* variant, const void* key, const void* value, Flag* valid);
    Conversion (*getVariantFromTypeConstructor)(Type type);
    Conversion (*getVariantToTypeConstructor)(Type type);
    Destructor (*variantGetPtrDestructor)(Type type);
    void (*stringNewWithUtf8Chars)(void* to, const char* text);
    int64_t (*stringToUtf8Chars)(const void* string, char* text, int64_t room);
    void (*stringNameNewWithUtf8Chars)(void* to, const char* text);
    const float* (*packedFloat32ArrayOperatorIndexConst)(const void* array, int64_t index);
    void* (*packedVector3ArrayOperatorIndexConst)(const void* array, int64_t index);
    void* (*classdbConstructObject2)(const void* className);
    void (*objectSetInstance)(void* object, const void* className, void* instance);
    void (*classdbRegisterExtensionClass4)(void* library, const void* className, const void* parent,
                                           const ClassCreationInfo4* info);
    void (*classdbRegisterExtensionClassMethod)(void* library, const void* className, const ClassMethodInfo* info);
    void (*classdbUnregisterExtensionClass)(void* library, const void* className);
    const void* (*classdbGetMethodBind)(const void* className, const void* method, int64_t hash);
    void (*objectMethodBindPtrcall)(const void* method, void* object, const void* const* arguments, void* result);
};

/// A method that is called with no Variant. The hash is of its signature.
struct MethodName {
    const char* className;
    const char* name;
    int64_t hash;
};

inline constexpr MethodName getBonePose{"Skeleton3D", "get_bone_pose", 1965739696};
inline constexpr MethodName setBonePose{"Skeleton3D", "set_bone_pose", 3616898986};
inline constexpr MethodName notification{"Object", "notification", 4023243586};

inline Engine engine{};

} // namespace ragsmith::godot
