#pragma once

#include "core/base/transform.h"

#include <span>
#include <string>
#include <vector>

namespace ragsmith::engines {

enum class Godot { Three, Four };

/// The text of a .tscn file. A property belongs to the resource or node that was added last.
class GodotScene {
public:
    explicit GodotScene(Godot version) : version_(version) {}

    bool isFour() const { return version_ == Godot::Four; }

    /// A class by its Godot 3 name, which Godot 4 ends with "3D".
    std::string spatial(const std::string& type) const { return isFour() ? type + "3D" : type; }

    /// Returns the value that refers to it. All resources come before the first node.
    std::string addResource(const std::string& type);

    /// `parent` is a path from the root, which is "."; the root itself has none.
    void addNode(const std::string& name, const std::string& type, const std::string& parent = "");

    void set(const std::string& key, const std::string& value);
    void set(const std::string& key, float value);

    /// Names and values. At most once for a node.
    void setMetadata(const std::vector<std::pair<std::string, std::string>>& entries);

    // Values.
    static std::string real(float value); ///< For where the type is not known, and 3 would be an integer.
    static std::string quoted(std::string_view text);
    static std::string vector(const Vec3& v);
    static std::string quaternion(const Quat& rotation);
    std::string transform(const Transform& frame) const;
    std::string transform(const Mat4& matrix) const;
    std::string array(std::span<const Mat4> matrices) const; ///< Godot 4 only.
    std::string array(std::span<const Vec3> points) const;
    std::string array(std::span<const int> integers) const;
    std::string array(std::span<const std::string> texts) const;

    std::string text() const;

private:
    Godot version_;
    int resources_ = 0;
    std::string sections_;
};

} // namespace ragsmith::engines
