#include "core/base/calendar.h"

#include "core/base/text.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <chrono>
#include <ctime>

namespace rackwright::cost {
namespace {

using std::chrono::year_month_day;

year_month_day civil(Date date) {
    return std::chrono::sys_days(std::chrono::days(date.day));
}

year_month_day civil(int year, int month, int day) {
    return std::chrono::year(year) / month / day;
}

Date dateOf(const year_month_day& date) {
    return {static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count())};
}

int numberIn(std::string_view digits) {
    int number = 0;
    const char* const last = std::to_address(digits.end());
    return std::from_chars(std::to_address(digits.begin()), last, number).ptr == last ? number : 0;
}

} // namespace

Result<Date> parseDate(std::string_view text) {
    text = trimmed(text);
    if (text.size() == 10 && text[4] == '-' && text[7] == '-') {
        const int year = numberIn(text.substr(0, 4));
        const year_month_day date = civil(year, numberIn(text.substr(5, 2)), numberIn(text.substr(8, 2)));
        if (date.ok() && year >= 2000 && year < 2200) {
            return dateOf(date);
        }
    }
    return fail(inQuotes(text) + " is not a date such as 2027-03-01");
}

std::string isoDate(Date date) {
    const year_month_day day = civil(date);
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                       static_cast<unsigned>(day.day()));
}

std::string formatDate(Date date) {
    constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const year_month_day day = civil(date);
    return fmt::format("{} {} {}", static_cast<unsigned>(day.day()), months.at(static_cast<unsigned>(day.month()) - 1),
                       static_cast<int>(day.year()));
}

Date today() {
    const std::tm now = fmt::localtime(std::time(nullptr));
    return dateOf(civil(now.tm_year + 1900, now.tm_mon + 1, now.tm_mday));
}

} // namespace rackwright::cost
