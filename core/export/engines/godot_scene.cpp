#include "core/export/engines/godot_scene.h"

#include "core/export/engines/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ragsmith::engines {

std::string GodotScene::addResource(const std::string& type) {
    const std::string number = std::to_string(++resources_);
    const std::string id = isFour() ? quoted(number) : number;
    sections_ += fmt::format("\n[sub_resource type=\"{}\" id={}]\n", type, id);
    return fmt::format("SubResource({})", id);
}

void GodotScene::addNode(const std::string& name, const std::string& type, const std::string& parent) {
    sections_ += fmt::format("\n[node name={} type=\"{}\"{}]\n", quoted(name), type,
                             parent.empty() ? "" : " parent=" + quoted(parent));
}

void GodotScene::set(const std::string& key, const std::string& value) {
    sections_ += fmt::format("{} = {}\n", key, value);
}

void GodotScene::set(const std::string& key, float value) {
    set(key, numbers({value}, ""));
}

void GodotScene::setMetadata(const std::vector<std::pair<std::string, std::string>>& entries) {
    std::vector<std::string> items;
    for (const auto& [name, value] : entries) {
        isFour() ? set("metadata/" + name, value) : items.push_back(quoted(name) + ": " + value);
    }
    if (!items.empty()) {
        set("__meta__", fmt::format("{{{}}}", fmt::join(items, ", ")));
    }
}

std::string GodotScene::real(float value) {
    const std::string digits = numbers({value}, "");
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string GodotScene::quoted(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        result += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return result + '"';
}

std::string GodotScene::vector(const Vec3& v) {
    return fmt::format("Vector3({})", numbers({v.x, v.y, v.z}, ", "));
}

std::string GodotScene::quaternion(const Quat& rotation) {
    const Quat q = glm::normalize(rotation);
    return fmt::format("Quaternion({})", numbers({q.x, q.y, q.z, q.w}, ", "));
}

std::string GodotScene::transform(const Transform& frame) const {
    Mat4 matrix = glm::mat4_cast(glm::normalize(frame.rotation));
    matrix[3] = {frame.position, 1};
    return transform(matrix);
}

std::string GodotScene::transform(const Mat4& matrix) const {
    const Mat3 rows = glm::transpose(Mat3(matrix));
    const std::array parts{rows[0], rows[1], rows[2], Vec3(matrix[3])};
    return fmt::format("{}({})", spatial("Transform"), numbers(coordinates(parts), ", "));
}

std::string GodotScene::array(std::span<const Mat4> matrices) const {
    std::vector<std::string> values(matrices.size());
    std::ranges::transform(matrices, values.begin(), [&](const Mat4& matrix) { return transform(matrix); });
    return fmt::format("Array[Transform3D]([{}])", fmt::join(values, ", "));
}

std::string GodotScene::array(std::span<const Vec3> points) const {
    return fmt::format("{}Vector3Array({})", isFour() ? "Packed" : "Pool", numbers(coordinates(points), ", "));
}

std::string GodotScene::array(std::span<const int> integers) const {
    return fmt::format("{}Array({})", isFour() ? "PackedInt32" : "PoolInt", fmt::join(integers, ", "));
}

std::string GodotScene::array(std::span<const std::string> texts) const {
    std::vector<std::string> values(texts.size());
    std::ranges::transform(texts, values.begin(), quoted);
    return fmt::format("{}StringArray({})", isFour() ? "Packed" : "Pool", fmt::join(values, ", "));
}

std::string GodotScene::text() const {
    return fmt::format("[gd_scene load_steps={} format={}]\n{}", resources_ + 1, isFour() ? 3 : 2, sections_);
}

} // namespace ragsmith::engines
