#pragma once

#include "core/import/inventory/inventory.h"
#include "core/import/inventory/model_matcher.h"

namespace rackwright::inventory {

/// Turns rows into devices. Each gets the catalog's type where the match is sure, and otherwise a stand-in with no
/// draw; the row's own figures win, unless its draw is far below the catalog's. Every type that is used is added to
/// `kept`.
class DeviceMaker {
public:
    DeviceMaker(Inventory& inventory, Catalog& kept, const Catalog& library);

    /// It has no id yet.
    Device make(const DeviceRow& row);

private:
    /// What the rows of one model have in common.
    struct Model {
        std::optional<HalfUnits> height;
        const DeviceRow* listed = nullptr;
        std::string_view entry;
        /// By height, full depth, half width and the number of supplies.
        std::map<std::tuple<std::optional<HalfUnits>, std::optional<bool>, bool, std::optional<double>>,
                 Shared<Equipment>>
            types;
    };

    Model& modelOf(const DeviceRow& row);
    Shared<Equipment> typeOf(const DeviceRow& row, Model& model);
    std::optional<Shared<Equipment>> exportedType(const DeviceRow& row, const Model& model);
    Shared<Equipment> standIn(const DeviceRow& row, const Model& model, const std::optional<ModelMatch>& match);
    Shared<Equipment> keep(const Shared<Equipment>& type);
    std::optional<Power> drawOf(const DeviceRow& row, const DeviceRow& listed, const Equipment& type);
    void place(const DeviceRow& row, Device& device);
    void addRecord(const DeviceRow& row, Device& device);
    void addPlanning(const DeviceRow& row, Device& device);

    Inventory& inventory_;
    /// By the id of each type that a row gives too low a draw: whether the user says that it is right.
    std::map<std::string, bool> lowDraws_;

    Catalog& kept_;
    Catalog known_;
    ModelMatcher matcher_;
    std::map<std::array<std::string_view, 4>, Model> spellings_;
    std::map<std::string, const DeviceRow*> listedTypes_;
    std::map<std::array<std::string_view, 3>, Shared<DeviceRecord>> plainRecords_;
};

} // namespace rackwright::inventory
