#pragma once

#include "core/base/result.h"
#include "core/document/document.h"

#include <QPlainTextEdit>

namespace ragsmith {

/// The warnings and guesses of the last import and fit.
class NoticesPanel : public QPlainTextEdit {
public:
    explicit NoticesPanel(Document& document);

    QSize sizeHint() const override { return {300, 66}; }
    QSize minimumSizeHint() const override { return {100, 30}; }

private:
    Diagnostics shown_;
    Subscription subscription_;
};

} // namespace ragsmith
