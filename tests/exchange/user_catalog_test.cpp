#include "core/export/output/plan_update.h"
#include "core/import/catalog/catalog_import.h"
#include "core/import/catalog/netbox_types.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/catalog/user_catalog.h"
#include "core/store/database/sqlite.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/inventories.h"
#include "tests/support/patterns.h"

namespace rackwright::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result<Catalog> edited(const Catalog& item, std::string_view key, std::string_view text) {
    const std::vector<Field> fields = fieldsOf(item, builtInCatalog());
    return withValue(
        item, fields.at(static_cast<std::size_t>(std::ranges::find(fields, key, &Field::key) - fields.begin())), text);
}

const Equipment& only(const Catalog& item) {
    return *item.equipment.begin()->second;
}

Result<Equipment> parseNetboxType(const std::string& text, const std::string& name) {
    return parseNetboxTypes(text, name).map([](const std::vector<Equipment>& types) { return types.at(0); });
}

TEST(NetboxTypes, AnExportHoldsManyDocuments) {
    const std::vector<Equipment> types =
        must(parseNetboxTypes("manufacturer: Acme\nmodel: One\nslug: one\nu_height: 1\n---\nmanufacturer: Acme\nmodel: "
                              "Two\nslug: two\nu_height: 2\n",
                              "all.yaml"));
    ASSERT_EQ(types.size(), 2U);
    EXPECT_EQ(types[1].chassis.height, rackUnits(2));
}

TEST(ItemEditing, AnApplianceNeedsNoGpuCountAndTravelsInThePlan) {
    Catalog item = newItem(ItemKind::Appliance, "Wafer engine", builtInCatalog());
    for (const auto& [key, text] : {std::pair("units", "16"),
                                    {"max_w", "23 kW"},
                                    {"cooling", "liquid"},
                                    {"liquid_fraction", "90%"},
                                    {"weight_kg", "1400 lb"}}) {
        item = must(edited(item, key, text));
    }
    EXPECT_EQ(only(item).draw.sustained, kilowatts(23));
    EXPECT_EQ(only(item).accelerators(), 0);
    EXPECT_THAT(only(item).info.provenance.estimates, IsEmpty());

    const Scratch scratch;
    const Plan empty = planWithRacks(1);
    must(savePlan(must(addDevice(empty, "wafer-engine", {rackAt(empty, 0)}, item)), scratch.path("p.rackplan")));
    EXPECT_THAT(layoutOf(must(loadPlan(scratch.path("p.rackplan")))), ElementsAre("A01 U1–16 appliance-01 23000W"));
}

TEST(ItemEditing, EveryBuiltInItemsFormCoversWhatItStates) {
    for (const ItemInfo* info : builtInCatalog().list()) {
        if (info->id == "reserved") {
            continue;
        }
        const Catalog item = itemOf(builtInCatalog(), info->id);
        std::map<std::string, std::string> values = valuesOf(item);
        for (const Field& field : fieldsOf(item, {})) {
            if (const std::string text = values[field.key]; field.type == FieldType::Number && !text.empty()) {
                EXPECT_EQ(refusal(parseNumber(text, field.rule)), "accepted") << info->id << " " << field.key;
            }
            values.erase(field.key);
        }
        for (const auto& [key, text] : values) {
            EXPECT_TRUE(key.starts_with("config.") || !parseNumber(text, {})) << info->id << " " << key;
        }
    }
}

TEST(ItemEditing, BadValuesAreRefusedAndAModelsShapeFollowsItsFields) {
    const Catalog server = cloneOf(itemOf(builtInCatalog(), "dgx-h100"), "DGX H100", builtInCatalog());
    EXPECT_EQ(only(server).info.id, "dgx-h100-2");
    EXPECT_THAT(refusal(edited(server, "psus_needed", "9")), HasSubstr("more supplies than it has"));
    EXPECT_THAT(refusal(edited(server, "units", "")), HasSubstr("needs a height"));
    EXPECT_THAT(refusal(edited(server, "units", "1.3")), HasSubstr("half units"));
    EXPECT_NE(refusal(edited(server, "max_w", "-1")), "accepted");
    EXPECT_EQ(only(must(edited(server, "max_w", ""))).draw.sustained, std::nullopt);

    const Catalog model = itemOf(builtInCatalog(), "llama-3.1-8b");
    EXPECT_LT(parameterCount(must(edited(model, "config.num_hidden_layers", "16")).models.begin()->second->shape),
              parameterCount(model.models.begin()->second->shape));
}

TEST(UserCatalog, KeepsItemsAndRefusesAnotherFormat) {
    const Scratch scratch;
    const QString path = scratch.path("data/catalog.sqlite");
    EXPECT_EQ(must(loadUserCatalog(path)), Catalog());
    const Catalog chip = newItem(ItemKind::Accelerator, "'); DROP TABLE item; --", {});
    const Catalog server = itemOf(builtInCatalog(), "r660");
    must(changeUserCatalog({}, chip.over(server), path));
    const Catalog corrected = must(edited(server, "max_w", "900"));
    must(changeUserCatalog({}, corrected, path));
    EXPECT_EQ(must(loadUserCatalog(path)), chip.over(corrected));
    must(changeUserCatalog(corrected, {}, path));
    EXPECT_EQ(must(loadUserCatalog(path)), chip);

    sqlite::Database(path, sqlite::Database::Access::Create).run("PRAGMA user_version = 3");
    EXPECT_THAT(refusal(loadUserCatalog(path)), HasSubstr("format 3"));
    EXPECT_THAT(refusal(changeUserCatalog({}, server, path)), HasSubstr("format 3"));
    EXPECT_THAT(refusal(loadUserCatalog(scratch.write("junk", std::string(500, 'x')))), HasSubstr("cannot be read"));
}

TEST(UserCatalog, ASharedFileCarriesTheAcceleratorToo) {
    const Scratch scratch;
    const Catalog chip = newItem(ItemKind::Accelerator, "Z1", {});
    Equipment server = *typeOf("dgx-h100");
    server.compute.accelerator = "z1";
    Catalog item;
    item.equipment.emplace(server.info.id, server);
    must(writeCatalogFile(withWhatTheyNeed(item, chip), scratch.path("items.json")));
    EXPECT_EQ(must(readCatalogFiles({scratch.path("items.json")}, {})).items, item.over(chip));
}

TEST(NetboxTypes, FiguresAreConvertedAndDoubtfulPowerIsMarked) {
    const Equipment server = must(parseNetboxType(
        "manufacturer: Acme\nmodel: S1\nslug: acme-s1\nu_height: 1.5\nis_full_depth: false\nweight: "
        "44.125\nweight_unit: lb\n"
        "power-ports:\n- {name: a, type: iec-60320-c14, maximum_draw: 800}\n- {name: b, maximum_draw: 800}\n",
        "s1.yaml"));
    EXPECT_EQ(server.chassis.height, HalfUnits{3});
    EXPECT_FALSE(server.chassis.fullDepth);
    EXPECT_NEAR(inKilograms(*server.chassis.mass), 20.01, 0.01);
    EXPECT_EQ(server.draw.sustained, watts(1600));
    EXPECT_TRUE(needsPowerReview(server.info));

    const std::string head = "manufacturer: Acme\nmodel: T\nslug: t\n";
    const Equipment bays =
        must(parseNetboxType(head + "weight: 0\nmodule-bays: [{name: PSU1}, {name: PSU2}, {name: Fan}]", ""));
    EXPECT_EQ(bays.draw.sustained, std::nullopt);
    EXPECT_EQ(bays.chassis.mass, std::nullopt);
    EXPECT_EQ(bays.supplies.count, 2);
    const Equipment pdu = must(parseNetboxType(
        head + "u_height: 0\npower-ports: [{name: in, maximum_draw: 7400}]\npower-outlets: [{name: 1}]", ""));
    EXPECT_EQ(pdu.draw.sustained, Power{});
    EXPECT_EQ(pdu.rating.capacity, watts(7400));
    EXPECT_EQ(pdu.chassis.mounting, Mounting::ZeroU);
    const Equipment rack =
        must(parseNetboxType(head + "form_factor: 4-post-cabinet\nu_height: 48\nouter_width: 30\nouter_unit: "
                                    "in\nweight: 100\nmax_weight: 1100\nweight_unit: kg",
                             ""));
    EXPECT_EQ(rack.info.kind, ItemKind::Rack);
    EXPECT_EQ(rack.chassis.outerWidth, millimetres(762));
    EXPECT_EQ(rack.rating.staticLoad, kilograms(1000));
    EXPECT_THAT(refusal(parseNetboxType(head + "u_height: tall", "")), HasSubstr("line 4, u_height"));
}

TEST(NetboxTypes, AFolderImportsWithoutDisplacingBetterItems) {
    const Scratch scratch;
    scratch.write("a.yaml", "manufacturer: APC\nmodel: AP8886\nslug: apc-ap8886\nu_height: 0");
    scratch.write("b.yml", "manufacturer: Acme\nmodel: B\nslug: acme-b\nu_height: 1");
    scratch.write("c.yaml", "name: a brief");
    const CatalogImport first = must(readCatalogFiles({scratch.path("")}, {}));
    EXPECT_THAT(first.items.equipment, ElementsAre(testing::Key("acme-b"), testing::Key("apc-ap8886-netbox")));
    EXPECT_THAT(first.refused.at(0).reason, HasSubstr("not a NetBox device type"));

    const Catalog own = must(edited(itemOf(first.items, "acme-b"), "max_w", "120")).over(first.items);
    EXPECT_THAT(must(readCatalogFiles({scratch.path("")}, own)).items.equipment,
                ElementsAre(testing::Key("apc-ap8886-netbox")));
    EXPECT_THAT(refusal(readCatalogFiles({scratch.path("gone")}, {})), HasSubstr("no such file"));
}

TEST(PlanUpdate, IsExplicitAndPreviewed) {
    const Plan plan = filled(planWithRacks(1, {.airCooling = kilowatts(11)}), 0, "dgx-h100");
    EXPECT_THAT(pendingUpdates(plan, builtInCatalog()), IsEmpty());
    const Catalog library =
        must(edited(itemOf(builtInCatalog(), "dgx-h100"), "max_w", "11.3 kW")).over(builtInCatalog());
    EXPECT_THAT(layoutOf(must(addDevice(plan, "dgx-h100", {}, library))), testing::Each(HasSubstr("10200W")));

    const std::vector<ItemUpdate> updates = pendingUpdates(plan, library);
    const Plan updated = withUpdates(plan, {"dgx-h100"}, library);
    EXPECT_THAT(updatesToText(updates, effectOf(plan, updated)),
                hasPattern("Maximum draw +10,200 W +→ +11,300 W.*Verdict +Conditional +→ +Not ready"));
    EXPECT_THAT(layoutOf(updated), ElementsAre("A01 U1–8 gpu-01 11300W"));
    EXPECT_THAT(pendingUpdates(updated, library), IsEmpty());
}

} // namespace
} // namespace rackwright::test
