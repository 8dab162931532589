#include "core/store/database/sqlite.h"

#include <QFileInfo>
#include <QSqlError>
#include <QSqlRecord>
#include <QSqlResult>
#include <QUuid>
#include <sqlite3.h>

namespace rackwright::sqlite {
namespace {

[[noreturn]] void raise(const QSqlError& error) {
    throw Failure{{(error.databaseText().isEmpty() ? error.text() : error.databaseText()).toStdString()}};
}

/// The value must outlive the statement's next step.
int bind(sqlite3_stmt* statement, int number, const QVariant& value) {
    switch (value.typeId()) {
    case QMetaType::UnknownType: return sqlite3_bind_null(statement, number);
    case QMetaType::Double: return sqlite3_bind_double(statement, number, value.toDouble());
    case QMetaType::QByteArray: {
        const auto& bytes = *static_cast<const QByteArray*>(value.constData());
        return sqlite3_bind_blob(statement, number, bytes.constData(), static_cast<int>(bytes.size()), nullptr);
    }
    case QMetaType::QString: {
        const auto& text = *static_cast<const QString*>(value.constData());
        return text.isNull() ? sqlite3_bind_null(statement, number)
                             : sqlite3_bind_text16(statement, number, text.constData(),
                                                   static_cast<int>(text.size() * 2), nullptr);
    }
    default: return sqlite3_bind_int64(statement, number, value.toLongLong());
    }
}

thread_local bool openedByLinkedSqlite = false;

int noteOpening(sqlite3* /*database*/, char** /*message*/, const sqlite3_api_routines* /*routines*/) {
    openedByLinkedSqlite = true;
    return SQLITE_OK;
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
    [[maybe_unused]] static const int watching = sqlite3_auto_extension(reinterpret_cast<void (*)()>(noteOpening));
    openedByLinkedSqlite = false;
    if (!connection_.open()) {
        const QSqlError error = connection_.lastError();
        close();
        raise(error);
    }
    sharesSqlite_ = openedByLinkedSqlite;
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

Inserter::Inserter(const Database& database, const QString& table)
    : query_(database.connection()), direct_(database.sharesSqlite()) {
    const QStringList marks(database.connection().record(table).count(), "?");
    if (!query_.prepare("INSERT INTO " + table + " VALUES (" + marks.join(',') + ")")) {
        raise(query_.lastError());
    }
}

void Inserter::add(const QVariantList& values) {
    if (direct_) {
        addDirectly(values);
        return;
    }
    for (int index = 0; index < values.size(); ++index) {
        query_.bindValue(index, values[index]);
    }
    if (!query_.exec()) {
        raise(query_.lastError());
    }
}

// Qt's own binding takes three times as long as the insertion, so this goes to the statement that Qt prepared.
void Inserter::addDirectly(const QVariantList& values) {
    const QVariant handle = query_.result()->handle();
    sqlite3_stmt* statement = *static_cast<sqlite3_stmt* const*>(handle.constData());
    int status = values.size() == sqlite3_bind_parameter_count(statement) ? SQLITE_OK : SQLITE_RANGE;
    for (int index = 0; index < values.size() && status == SQLITE_OK; ++index) {
        status = bind(statement, index + 1, values[index]);
    }
    if (status != SQLITE_OK) {
        throw Failure{{sqlite3_errstr(status)}};
    }
    sqlite3_step(statement);
    if (sqlite3_reset(statement) != SQLITE_OK) {
        throw Failure{{sqlite3_errmsg(sqlite3_db_handle(statement))}};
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
