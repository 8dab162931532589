#pragma once

#include <QTextBrowser>

namespace rackwright {

/// One Markdown page of the manual at a time, in the application's theme.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// A page's Markdown, by its path in the project, such as "docs/racks.md". Empty if there is none.
    static QString sourceOf(const QString& path);

    /// A path, perhaps with "#" and a heading as a link names it.
    void showPlace(const QString& place);
    QString page() const;
    void findFirst(const QString& words);
    /// Selects the next place where the words occur, going round to the top.
    void findNext(const QString& words);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void changeEvent(QEvent* event) override;

private:
    void follow(const QUrl& link);
    void dressPage();
};

} // namespace rackwright
