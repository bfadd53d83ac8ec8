#include "client-cli/connection/sign_in_codes.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "protocol/room_code.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

/// Finds each run of consecutive words whose lengths fit a code, and joins it into one string.
std::vector<std::string> code_shaped_runs(const std::vector<std::string>& words) {
    const auto joined = [](std::span<const std::string> run) {
        return std::accumulate(run.begin(), run.end(), std::string{});
    };
    constexpr std::array<std::pair<std::size_t, std::size_t>, 4> groups_and_sizes{
        {{6, 6}, {1, recovery_code_length}, {2, 5}, {1, link_code_length}}};
    std::vector<std::string> runs;
    for (const auto& [groups, size] : groups_and_sizes) {
        for (std::size_t first = 0; first + groups <= words.size(); ++first) {
            const auto run = std::span(words).subspan(first, groups);
            if (std::ranges::all_of(run, [size = size](const std::string& word) { return word.size() == size; })) {
                runs.push_back(joined(run));
            }
        }
    }
    if (const std::string all = joined(words); all.size() == recovery_code_length || all.size() == link_code_length) {
        runs.push_back(all);  // If the text is nothing but a code, its characters may be grouped in any way.
    }
    return runs;
}

}  // namespace

std::vector<std::string> sign_in_codes(std::string_view text) {
    constexpr std::size_t longest_text = 2000;
    constexpr std::size_t most_codes = 5;
    const auto is_digit = boost::is_from_range('0', '9');
    std::vector<std::string> words;
    boost::split(words, protocol::case_folded(text).substr(0, longest_text),
                 !(is_digit || boost::is_from_range('a', 'z')));
    std::erase(words, "");
    std::vector<std::string> runs = code_shaped_runs(words);
    // Runs with more digits come first, because ordinary words have none and codes nearly always have some.
    std::ranges::stable_sort(runs, std::greater{},
                             [&](const std::string& run) { return std::ranges::count_if(run, is_digit); });
    std::vector<std::string> codes;
    for (std::string& run : runs) {
        std::ranges::replace(run, 'u', 'v');  // Codes have no U, and a V on paper can look like one.
        const auto code = protocol::canonical_base32(run);
        if (code && codes.size() < most_codes && std::ranges::count(codes, *code) == 0) {
            codes.push_back(*code);
        }
    }
    return codes;
}

}  // namespace marienbad::client
