#pragma once

#include <random>
#include <set>

namespace rackwright::test {

class Dice {
public:
    explicit Dice(std::mt19937& random) : random_(random) {}

    int below(std::size_t count) { return static_cast<int>(random_() % count); }

    template <class Things>
    const auto& among(const Things& things) {
        return things.at(static_cast<std::size_t>(below(things.size())));
    }

    /// From one to three of them.
    template <class Things, class IdOf>
    auto some(const Things& things, const IdOf& idOf) {
        std::set<decltype(idOf(things.front()))> ids;
        for (int count = below(3); count >= 0; --count) {
            ids.insert(idOf(among(things)));
        }
        return ids;
    }

private:
    std::mt19937& random_;
};

} // namespace rackwright::test
