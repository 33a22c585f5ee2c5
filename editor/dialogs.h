#pragma once

#include "core/base/result.h"

#include <QWidget>

#include <filesystem>

namespace ragsmith {

// Each waits for the answer. An empty path means that the user cancelled.

/// Names the file, the place, the cause and the remedy, as plain text.
void showError(QWidget* parent, const QString& headline, const Diagnostic& error);

void showAbout(QWidget* parent);

enum class SaveAnswer { Save, Discard, Cancel };
SaveAnswer askToSave(QWidget* parent, const QString& name);

enum class FileKinds { Models, ModelsAndProfiles };
std::filesystem::path askFileToOpen(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                                    FileKinds kinds);

std::filesystem::path askProfileToSave(QWidget* parent, const std::filesystem::path& suggestion);

} // namespace ragsmith
