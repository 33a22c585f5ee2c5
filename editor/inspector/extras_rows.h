#pragma once

#include "editor/inspector/body_rows.h"

namespace ragsmith {

/// Of the active body.
void addZoneRows(const BodyRows& rows);
void addGripRows(const BodyRows& rows);
void addExtraJointRows(const BodyRows& rows);

/// Of the active bone: whether it swings, and if so how.
void addSwingRows(const BodyRows& rows);

/// All of these features that decides which rows are needed.
std::string extrasLayout(const Document& document);

} // namespace ragsmith
