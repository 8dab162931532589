#include "ui/workspace/preferences.h"

#include "core/cost/terms.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/paperwork_edits.h"
#include "core/store/prices/book_file.h"
#include "ui/render/qt_text.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QSettings>
#include <QStandardPaths>

namespace rackwright::preferences {

Shade shade() {
    return QSettings().value("window/dark").toBool() ? Shade::Dark : Shade::Light;
}

void setShade(Shade shade) {
    QSettings().setValue("window/dark", shade == Shade::Dark);
}

Paper paper() {
    const Paper local = QLocale().measurementSystem() == QLocale::ImperialUSSystem ? Paper::Letter : Paper::A4;
    return fromKey<Paper>(QSettings().value("documents/paper").toString().toStdString()).value_or(local);
}

void setPaper(Paper paper) {
    QSettings().setValue("documents/paper", qs(keyOf(paper)));
}

Place place() {
    static const QMap<QString, Region> byCurrency{
        {"CAD", Region::Canada}, {"EUR", Region::EuroArea}, {"GBP", Region::UnitedKingdom}, {"AUD", Region::Australia}};
    const Region local = QLocale().territory() == QLocale::UnitedStates
                             ? Region::UnitedStates
                             : byCurrency.value(QLocale().currencySymbol(QLocale::CurrencyIsoCode), Region::Elsewhere);
    const QSettings settings;
    return {fromKey<Region>(settings.value("place/region").toString().toStdString()).value_or(local),
            settings.value("place/exchange-rate").toString().toStdString()};
}

void setPlace(const Place& chosen) {
    if (chosen.region != place().region) {
        setPaper(customsOf(chosen.region).paper);
    }
    QSettings settings;
    settings.setValue("place/region", qs(keyOf(chosen.region)));
    settings.setValue("place/exchange-rate", qs(chosen.exchangeRate));
}

Plan newPlanHere(std::string name, std::optional<Purpose> purpose) {
    const Place here = place();
    Plan plan = inRegion(newPlan(std::move(name)), here.region);
    plan.project.purpose = purpose;
    plan.costs = cost::withTerm(plan.costs, cost::fieldOf(cost::Term::ExchangeRate)->key, here.exchangeRate)
                     .value_or(plan.costs);
    // The Price book page says why one cannot be read, and every line is then marked as an estimate.
    plan.costs = cost::startedFrom(loadCompanyBook(BookPart::ItemsOnly).value_or(cost::CompanyBook()), plan.costs);
    return plan;
}

void setCompany(const Company& company) {
    QSettings settings;
    settings.setValue("company/name", qs(company.name));
    settings.setValue("company/contact", qs(company.brand.contact));
    settings.setValue("company/colour", qs(company.brand.colour));
    settings.setValue("company/logo", QByteArray::fromStdString(company.brand.logo).toBase64());
}

Plan withCompany(Plan plan) {
    if (!plan.project.preparedBy.empty() || plan.paperwork->brand != Brand{}) {
        return plan;
    }
    const QSettings settings;
    const auto text = [&](const char* key) { return settings.value(key).toString().toStdString(); };
    Paperwork paperwork = *plan.paperwork;
    paperwork.brand = {QByteArray::fromBase64(settings.value("company/logo").toByteArray()).toStdString(),
                       text("company/colour"), text("company/contact")};
    plan.project.preparedBy = text("company/name");
    return setPaperwork(plan, paperwork).value_or(plan);
}

QByteArray windowGeometry() {
    return QSettings().value("window/geometry").toByteArray();
}

void setWindowGeometry(const QByteArray& geometry) {
    QSettings().setValue("window/geometry", geometry);
}

QVariant layoutOf(const QString& part) {
    return QSettings().value("layout/" + part);
}

void setLayoutOf(const QString& part, const QVariant& state) {
    QSettings().setValue("layout/" + part, state);
}

QStringList recentFiles() {
    QStringList files = QSettings().value("files/recent").toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return files;
}

void rememberFile(const QString& path) {
    constexpr int mostRemembered = 5;
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    QSettings().setValue("files/recent", files.mid(0, mostRemembered));
}

QString lastFolder() {
    const QStringList files = recentFiles();
    if (!files.isEmpty()) {
        return QFileInfo(files.first()).path();
    }
    // Started by a double click, a program is in its own folder, which is no place for plans.
    return QDir::currentPath() == QCoreApplication::applicationDirPath()
               ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)
               : QDir::currentPath();
}

} // namespace rackwright::preferences
