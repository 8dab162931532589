#pragma once

#include "core/base/parse.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <map>
#include <optional>
#include <string>

// A thin layer over Qt Sql that turns every failure into one exception.
namespace rackwright::sqlite {

struct Failure {
    Error error;
};

/// A Failure that is no damage: the file is another program's or a later release's, or Qt lacks its driver.
struct Unsupported : Failure {};

/// One connection, usable on the thread that opened it.
class Database {
public:
    enum class Access { ReadOnly, Create };

    Database(const QString& path, Access access);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Runs a statement, and returns the first value of its first row, if any.
    QVariant run(const QString& sql) const;
    const QSqlDatabase& connection() const { return connection_; }

private:
    void close();

    QString name_;
    QSqlDatabase connection_;
};

/// Adds rows to one table. Values are always bound, never spliced into the SQL.
class Inserter {
public:
    Inserter(const Database& database, const QString& table);
    /// In the order of the table's columns.
    void add(const QVariantList& values);

private:
    QSqlQuery query_;
    QStringList names_;
};

/// Reads a table's rows in the order written. A value of the wrong type, or out of range, is a Failure that names the
/// table, the row and the column.
class Rows {
public:
    Rows(const Database& database, const QString& table);

    bool next();
    std::string text(const char* column) const;
    std::string bytes(const char* column) const { return value(column).toByteArray().toStdString(); }
    std::optional<double> optionalNumber(const char* column, const NumberRule& rule) const;
    double number(const char* column, const NumberRule& rule) const;
    int whole(const char* column, const NumberRule& rule) const { return static_cast<int>(number(column, rule)); }
    bool flag(const char* column) const { return whole(column, {.most = 1, .whole = true}) == 1; }
    bool isNull(const char* column) const { return value(column).isNull(); }

    template <class Enum>
    Enum choice(const char* column) const {
        return accept(column, parseChoice<Enum>(text(column)));
    }

    template <class T>
    T accept(const char* column, Result<T> result) const {
        if (!result) {
            refuse(column, result.error().message);
        }
        return std::move(*result);
    }

    [[noreturn]] void refuse(const char* column, const std::string& cause) const;

private:
    QVariant value(const char* column) const;

    std::string table_;
    QSqlQuery query_;
    std::map<std::string, int, std::less<>> columns_;
    int row_ = 0;
};

} // namespace rackwright::sqlite
