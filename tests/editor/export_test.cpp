#include "core/platform/disk/files.h"
#include "tests/editor/window_driver.h"

#include <QComboBox>
#include <QLineEdit>
#include <gmock/gmock.h>

namespace ragsmith::test {
namespace {

using testing::HasSubstr;

class ExportTest : public WindowTest {
protected:
    /// Goes through both dialogs, and closes the message that follows.
    void exportTo(const QString& format, const std::filesystem::path& file, const QString& skeletonPath = {}) {
        willAnswer([=](QWidget& dialog) {
            dialog.findChild<QComboBox*>("export.format")->setCurrentText(format);
            auto* path = dialog.findChild<QLineEdit*>("export.skeleton_path");
            EXPECT_EQ(path->isEnabled(), format.startsWith("Godot"));
            path->setText(skeletonPath);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        willChooseFile(file);
        willAnswer(QMessageBox::Ok);
        workspace.commands["export"]->trigger();
        settle();
    }
};

TEST_F(ExportTest, WritesTheUnsavedEditsAndShowsTheLosses) {
    clickBody("head");
    type("body.mass", "7.25");
    exportTo("Godot 4", folder / "hero", "Armature/Skeleton3D");
    const std::string scene = readFile(folder / "hero.godot4.tscn").value();
    EXPECT_THAT(scene, HasSubstr("mass = 7.25\n"));
    EXPECT_THAT(scene, HasSubstr("NodePath(\"../Armature/Skeleton3D\")"));
    EXPECT_THAT(lastMessage, HasSubstr("Wrote hero.godot4.tscn."));
    EXPECT_THAT(lastMessage, HasSubstr("Without Jolt, the cone of"));

    exportTo("Unity", folder / "hero.json");
    EXPECT_THAT(lastMessage, HasSubstr("Wrote hero.json and RagsmithRagdoll.cs."));
    EXPECT_TRUE(std::filesystem::exists(folder / "RagsmithRagdoll.cs"));
}

TEST_F(ExportTest, RefusesANameWithAnotherSuffix) {
    exportTo("MuJoCo", folder / "hero.fbx");
    EXPECT_THAT(lastMessage, HasSubstr("does not end in .xml"));
    EXPECT_FALSE(std::filesystem::exists(folder / "hero.fbx"));
}

} // namespace
} // namespace ragsmith::test
