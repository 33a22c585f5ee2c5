#pragma once

#include "core/authoring/project.h"
#include "tests/support/files.h"

namespace ragsmith::test {

/// A figure of rectangles that faces right, with a cape and a clip called "run".
inline const Project& fittedCutout() {
    static const Project project = fitModel({.file = sourceFile("tests/data/cutout.json").string()}).value();
    return project;
}

} // namespace ragsmith::test
