#include "core/store/database/sqlite.h"

#include <QFileInfo>
#include <QSqlError>
#include <QSqlRecord>
#include <QUuid>

namespace rackwright::sqlite {
namespace {

[[noreturn]] void raise(const QSqlError& error) {
    throw Failure{{(error.databaseText().isEmpty() ? error.text() : error.databaseText()).toStdString()}};
}

} // namespace

Database::Database(const QString& path, Access access)
    : name_(QUuid::createUuid().toString()), connection_(QSqlDatabase::addDatabase("QSQLITE", name_)) {
    if (!connection_.isValid()) {
        close();
        throw Unsupported{{{"Qt's SQLite driver cannot be loaded; on Debian it is the package libqt6sql6-sqlite"}}};
    }
    connection_.setDatabaseName(QFileInfo(path).absoluteFilePath());
    connection_.setConnectOptions(access == Access::ReadOnly ? "QSQLITE_OPEN_READONLY" : "");
    if (!connection_.open()) {
        const QSqlError error = connection_.lastError();
        close();
        raise(error);
    }

    // A file's schema is not to make us compute anything.
    QSqlQuery query(connection_);
    query.exec("PRAGMA trusted_schema = OFF");
    query.exec("PRAGMA ignore_check_constraints = ON");
}

Database::~Database() {
    close();
}

void Database::close() {
    connection_ = QSqlDatabase();
    QSqlDatabase::removeDatabase(name_);
}

QVariant Database::run(const QString& sql) const {
    QSqlQuery query(connection_);
    if (!query.exec(sql)) {
        raise(query.lastError());
    }
    return query.next() ? query.value(0) : QVariant();
}

Inserter::Inserter(const Database& database, const QString& table) : query_(database.connection()) {
    // Qt binds by name twice as fast as by position.
    for (int column = database.connection().record(table).count(); column > 0; --column) {
        names_.append(":c" + QString::number(column));
    }
    if (!query_.prepare("INSERT INTO " + table + " VALUES (" + names_.join(',') + ")")) {
        raise(query_.lastError());
    }
}

void Inserter::add(const QVariantList& values) {

    for (int index = 0; index < values.size(); ++index) {
        query_.bindValue(names_.at(index), values[index]);
    }
    if (!query_.exec()) {
        raise(query_.lastError());
    }
}

Rows::Rows(const Database& database, const QString& table)
    : table_(table.toStdString()), query_(database.connection()) {
    query_.setForwardOnly(true);
    if (!query_.exec("SELECT * FROM " + table + " ORDER BY rowid")) {
        raise(query_.lastError());
    }
    const QSqlRecord record = query_.record();
    for (int index = 0; index < record.count(); ++index) {
        columns_.emplace(record.fieldName(index).toStdString(), index);
    }
}

bool Rows::next() {
    ++row_;
    const bool more = query_.next();
    if (!more && query_.lastError().isValid()) {
        raise(query_.lastError());
    }
    return more;
}

QVariant Rows::value(const char* column) const {
    const auto found = columns_.find(std::string_view(column));
    if (found == columns_.end()) {
        refuse(column, "the column is missing");
    }
    return query_.value(found->second);
}

std::string Rows::text(const char* column) const {
    return value(column).toString().toStdString();
}

std::optional<double> Rows::optionalNumber(const char* column, const NumberRule& rule) const {
    const QVariant stored = value(column);
    if (stored.isNull()) {
        return std::nullopt;
    }
    bool numeric = false;
    const double figure = stored.toDouble(&numeric);
    if (!numeric) {
        refuse(column, inQuotes(text(column)) + " is not a number");
    }
    return accept(column, checkNumber(figure, rule));
}

double Rows::number(const char* column, const NumberRule& rule) const {
    const std::optional<double> figure = optionalNumber(column, rule);
    if (!figure) {
        refuse(column, "the value is missing");
    }
    return *figure;
}

void Rows::refuse(const char* column, const std::string& cause) const {
    throw Failure{Error{cause}.at("table " + table_ + ", row " + std::to_string(row_) + ", " + column)};
}

} // namespace rackwright::sqlite
