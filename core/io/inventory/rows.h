#pragma once

#include "core/io/inventory/row_values.h"

// Private to core/io/inventory: each reads the rows of one kind of table into the inventory.
namespace rackwright::inventory {

Result<void> readDeviceRows(const Table& table, RowValues& values, Inventory& inventory);
void readTypeRows(const Table& table, RowValues& values, Inventory& inventory);
void readRackRows(const Table& table, RowValues& values, Inventory& inventory);
void readFeedRows(const Table& table, RowValues& values, Inventory& inventory);

/// A draw or a weight of 0 means "not entered", except for what draws nothing, and in our own export.
void forgetZeros(DeviceRow& device);

/// Settles which of a table's devices share their units: blades in a chassis, and half-width pairs.
void settleSharing(const Table& table, std::span<DeviceRow> devices);
/// Whether a row says outright that it is in a chassis.
bool isMarkedAsChild(const Table& table, int row);

/// What a row of any table says of its rack.
RackRow rackFactsIn(const Table& table, int row, const RackName& place, RowValues& values);

} // namespace rackwright::inventory
