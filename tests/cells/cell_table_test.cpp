#include "cells/cell_table.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"

#include <map>

namespace strata::test {

using namespace detail;

namespace {

// The proxies in each cell of one row, in rising order.
using Row = std::map<int, std::vector<Proxy>>;

Row contents(const CellTable& table, int first, int last) {
    Row row;
    table.each_cell({{first, 0}, {last, 0}}, [&](const Cell& cell) {
        std::vector<Proxy>& proxies = row[cell.at.x];
        for (const CellEntry entry : cell.entries) proxies.push_back(entry.proxy());
        std::ranges::sort(proxies);
    });
    return row;
}

void require_same(const CellTable& table, const Row& model, int last) {
    REQUIRE(contents(table, 0, last) == Row(model.begin(), model.upper_bound(last)));
    REQUIRE(table.cell_count() == model.size());
    std::size_t sum = 0;
    std::size_t squares = 0;
    for (const auto& [x, proxies] : model) {
        sum += proxies.size();
        squares += proxies.size() * proxies.size();
    }
    REQUIRE(table.entry_count() == sum);
    REQUIRE(near(table.crowding() * static_cast<double>(sum), static_cast<double>(squares), 1e-6));
}

}  // namespace

TEST_CASE("CellTable agrees with a map while cells fill, grow and empty") {
    Dice random(1);
    CellTable table;
    Row model;
    Proxy next = 0;
    for (const std::size_t goal : {12U, 0U, 300U, 100U, 300U, 3U, 300U, 0U}) {
        while (table.entry_count() != goal) {
            const int x = random.among({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 5, 40});
            std::vector<Proxy>& proxies = model[x];
            if (random.one_in(6) != (table.entry_count() < goal)) {
                table.add({x, 0}, {next, {}, false});
                proxies.push_back(next++);
            } else if (!proxies.empty()) {
                const Proxy old = proxies[random.below(proxies.size())];
                std::erase(proxies, old);
                if (random.one_in(4)) {
                    table.replace({x, 0}, old, {next, {}, false});
                    proxies.push_back(next++);
                } else {
                    table.remove({x, 0}, old);
                }
            }
            if (proxies.empty()) {
                model.erase(x);
            } else if (goal > 3 && random.one_in(30)) {  // a sort would tidy up after a draining cell
                table.sort({x, 0}, [](CellEntry a, CellEntry b) { return a.proxy() > b.proxy(); });
            }
            if (table.entry_count() < 20 || random.one_in(10))
                require_same(table, model, random.among({0, 1, 1000}));
        }
        require_same(table, model, 1000);
    }
}

TEST_CASE("CellTable keeps two long neighbouring cells of the same proxies apart") {
    CellTable table;
    Row model;
    for (Proxy proxy = 0; proxy < 400; ++proxy) {
        table.add({3, 0}, {proxy, {}, false});
        table.add({4, 0}, {399 - proxy, {}, false});
        model[3].push_back(proxy);
        model[4].push_back(proxy);
    }
    for (Proxy turn = 0; turn < 399; ++turn) {
        for (const int x : {3, 4}) {
            const Proxy proxy = (turn * 7 + static_cast<Proxy>(x)) % 400;
            table.remove({x, 0}, proxy);
            std::erase(model[x], proxy);
        }
        if (turn % 20 == 0) require_same(table, model, 4);
    }
}

}  // namespace strata::test
