#pragma once

#include "core/base/units.h"

#include <string>
#include <string_view>

// Figures are rounded here, once, when they are shown.
namespace rackwright {

/// With thousands separators and exactly `decimals` places: "1,295.4".
std::string formatNumber(double value, int decimals = 0);

/// With thousands separators and no trailing zeros: "7.5", "1,200".
std::string formatUpTo(double value, int decimals);

/// The shortest text that parseNumber reads back as the same value, for fields and files.
std::string formatExact(double value);

/// Three significant digits and a scale letter: "70.6B", "2M", "950".
std::string formatScaled(double value);

/// "1 rack", "1,200 racks". The plural defaults to the noun with an "s".
std::string formatCount(double count, std::string_view noun, std::string_view plural = {});

/// "Two", or beyond twelve "13".
std::string countInWords(int count);

/// The text ending in one full stop.
std::string formatSentence(const std::string& text);

std::string formatPower(Power power);       ///< "21.1 kW", or "750 W" below a kilowatt.
std::string formatKilowatts(Power power);   ///< Always in kW, for columns: "0.8 kW".
std::string formatCurrent(Current current); ///< "33.6 A"
std::string formatBytes(Bytes size);        ///< "131 GiB", "320 KiB"
std::string formatDuration(Duration time);  ///< "27 ms", "1.4 s", "6.2 days"
std::string formatHeight(HalfUnits height); ///< "8U", "0.5U"
std::string formatPercent(double fraction); ///< "28%"
std::string formatDollars(Money amount);    ///< "$323,685"

/// A round distance between the marks of an axis, no less than `rough`: 2, 5 or 10 times a power of ten.
double roundStep(double rough);

} // namespace rackwright
