#include "core/document/reports/report.h"
#include "core/store/catalog/user_catalog.h"
#include "core/store/database/sqlite.h"
#include "core/store/plan/plan_file.h"
#include "core/store/prices/book_file.h"
#include "tests/fuzz/fuzzing.h"

#include <QFile>
#include <QRegularExpression>
#include <QSqlRecord>
#include <fuzzer/FuzzedDataProvider.h>

#include <set>

namespace rackwright::fuzz {
namespace {

QVariant anyValue(FuzzedDataProvider& input) {
    switch (input.ConsumeIntegralInRange(0, 5)) {
    case 0: return {};
    case 1: return input.ConsumeIntegralInRange(-1, 120);
    case 2: return input.PickValueInArray({0.0, 0.5, 1e-9, 1e3, 1e5, 1e6, 1e7, 1e9, 1e12, 1e15, -1e6});
    case 3: return input.ConsumeFloatingPoint<double>();
    case 4: return input.ConsumeIntegral<qlonglong>();
    default: return QString::fromStdString(input.ConsumeRandomLengthString(24));
    }
}

/// The catalog is one cell of JSON, so one of its numbers is changed.
void changeCatalog(const sqlite::Database& database, FuzzedDataProvider& input) {
    static const QRegularExpression number(R"((?<=":)[0-9.]+)");
    QString json = database.run("SELECT items_json FROM catalog").toString();
    if (const auto found = number.match(json, input.ConsumeIntegralInRange<qsizetype>(0, json.size()));
        found.hasMatch()) {
        QSqlQuery query(database.connection());
        query.prepare("UPDATE catalog SET items_json = ?");
        query.addBindValue(json.replace(found.capturedStart(), found.capturedLength(), anyValue(input).toString()));
        query.exec();
    }
}

void changeRow(const sqlite::Database& database, FuzzedDataProvider& input) {
    const QStringList tables = database.connection().tables();
    const QString& table = tables[input.ConsumeIntegralInRange<qsizetype>(0, tables.size() - 1)];
    const QSqlRecord columns = database.connection().record(table);
    const QString column = columns.fieldName(input.ConsumeIntegralInRange(0, columns.count() - 1));
    const auto anyRow = [&] {
        return QString(" WHERE rowid = 1 + %1 % (SELECT max(rowid) FROM %2)")
            .arg(input.ConsumeIntegral<uchar>())
            .arg(table);
    };
    QSqlQuery query(database.connection());
    const QString update = "UPDATE " + table + " SET " + column;
    switch (input.ConsumeIntegralInRange(0, 5)) {
    case 0: query.prepare("DELETE FROM " + table + anyRow()); break;
    case 1: query.prepare("INSERT INTO " + table + " SELECT * FROM " + table + anyRow()); break;
    case 2: {
        const QString source = anyRow();
        query.prepare(update + " = (SELECT " + column + " FROM " + table + source + ")" + anyRow());
        break;
    }
    default: query.prepare(update + " = ?" + anyRow()); query.addBindValue(anyValue(input));
    }
    query.exec();
}

/// Changed bytes seldom pass SQLite's own check. So an input that is not a database is taken as a list of changes to
/// the rows of a copy of one of the files that use every feature.
QString changedCopy(std::string_view changes) {
    static const std::array<QString, 8> samples{"plan-1.rackplan",  "plan-2.rackplan",    "plan-2.rackplan",
                                                "plan-2.rackplan",  "plan-2.rackplan",    "plan-2.rackplan.internal",
                                                "catalog-2.sqlite", "prices-1.rackprices"};
    for (const QString& name : std::set(samples.begin(), samples.end())) {
        QFile::remove(scratchPath(name));
        require(QFile::copy(RACKWRIGHT_SOURCE_DIR "/tests/formats/" + name, scratchPath(name)),
                "the samples are there");
    }
    FuzzedDataProvider input(reinterpret_cast<const std::uint8_t*>(changes.data()), changes.size());
    QString path = scratchPath(input.PickValueInArray(samples));
    const sqlite::Database database(path, sqlite::Database::Access::Create);
    database.run("PRAGMA journal_mode = OFF");
    database.run("PRAGMA synchronous = OFF");
    for (int count = 0; count < 8 && input.remaining_bytes() > 0; ++count) {
        input.ConsumeIntegralInRange(0, 5) == 0 && path.endsWith(".rackplan") ? changeCatalog(database, input)
                                                                              : changeRow(database, input);
    }
    return path.endsWith(".internal") ? path.chopped(9) : path;
}

} // namespace

void tryInput(std::string_view input) {
    const QString path = input.starts_with("SQLite") ? fileOf("raw.rackplan", input) : changedCopy(input);
    // Each refuses the others' files.
    const bool opensOtherwise = loadUserCatalog(path).has_value() || loadCompanyBook(BookPart::Whole, path).has_value();
    const Result<Plan> plan = loadPlan(path);
    require(!plan || !opensOtherwise, "a file is of one kind");
    if (!plan) {
        return;
    }
    usePlan(*plan);
    if (oneIn(16, input)) {
        for (const Report report : {Report::Audit, Report::Install, Report::Proposal, Report::Quote, Report::Electrical,
                                    Report::Mechanical}) {
            require(!reportOf(report, *plan, plan->catalog, rackwright::today()).title.empty(),
                    "a plan can be printed");
        }
    }
}

} // namespace rackwright::fuzz
