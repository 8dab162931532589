#pragma once

#include "core/import/inventory/row_values.h"

// Private to this folder: each reads the rows of one kind of table into the inventory.
namespace rackwright::inventory {

Result<void> readDeviceRows(const SheetTable& table, RowValues& values, Inventory& inventory, const Catalog& catalog);
void readTypeRows(const SheetTable& table, RowValues& values, Inventory& inventory);
void readRackRows(const SheetTable& table, RowValues& values, Inventory& inventory);
void readFeedRows(const SheetTable& table, RowValues& values, Inventory& inventory);

/// A draw or a weight of 0 means "not entered", except for what draws nothing, and in our own export.
void forgetZeros(DeviceRow& device);
/// An unquoted "1,200" spills into the next cell, and "10.2" among watts is in kilowatts.
void doubtDraw(DeviceRow& device, RowValues& values);
/// Divides the figures whose headings say that they are for the whole of a row's quantity.
void shareTotals(DeviceRow& device, double quantity);
/// A lone unit is a device's lowest, unless the table only makes sense the other way.
void settleAnchor(const SheetTable& table, std::span<DeviceRow> devices, bool descending, RowValues& values);

/// Settles which of a table's devices share their units: blades in a chassis, and half-width pairs.
void settleSharing(const SheetTable& table, std::span<DeviceRow> devices);
/// Whether a row says outright that it is in a chassis.
bool isMarkedAsChild(const SheetTable& table, int row);

/// What a row of any table says of its rack.
RackRow rackFactsIn(const SheetTable& table, int row, const RackName& place, RowValues& values);

} // namespace rackwright::inventory
