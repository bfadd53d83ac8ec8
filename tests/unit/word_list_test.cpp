// What an entry of the operator's word list refuses, and what it must let through.

#include "server/model/word_list.hpp"

#include "tests/support/catch.hpp"

namespace marienbad::core {

TEST_CASE("a word list entry refuses the words that it matches, and no innocent ones") {
    struct Example {
        const char* entry;
        std::vector<const char*> refused;
        std::vector<const char*> allowed;
    };
    const std::vector<Example> examples{
        {"straße", {"STRASSE"}, {""}},
        {" ass ", {"ＡＳＳ", "a\u0301ss!", "a\u200Bss", "ass1", "你ass"}, {"class"}},
        {"casino", {"CASINÓ", "casino777"}, {"casinos"}},
        {"casino*", {"Casinos"}, {"mycasino"}},
        {"*casino*", {"mycasinos"}, {"casi no"}},
        {"buy now", {"Buy,  now", "buy 🎉 now"}, {"buy nowhere"}},
        {"blow-job", {"blow job"}, {"blow"}},
        {"enculé", {"encule"}, {}},
        {"a55", {"you A55!"}, {"what a game", "a 55 minute game", "a555", "K7A55XPD"}},
        {"a$$", {"what an a$$!", "a$$"}, {"what a game", "a$"}},
        {"1488", {"1488", "it is 1488."}, {"14880", "14 88"}},
        {"13.", {"13.", "see 13. now"}, {"I took 13", "13.5", "113."}},
        {"🖕", {"🖕", "you🖕you", "🖕🏽", "🖕\uFE0F"}, {"👍"}},
        {"कमीना", {"तू कमीना है"}, {"शुभ कामना", "कमीनापन"}},
        {"バカ", {"お前はバカだ", "ﾊﾞｶ"}, {"ハカセ", "バカンス"}},
        {"死ね", {"早く死ねよ"}, {"死ぬ"}},
        {"傻逼", {"你是傻逼吗"}, {"傻瓜"}},
        {"시발", {"아 시발 진짜"}, {"시발점"}},
        {"เหี้ย", {"ไอ้เหี้ยนี่"}, {"เหี่ยว"}},
        {"กู", {"กูไม่รู้"}, {"เงินกู้"}},
        {"đĩ", {"con ĐĨ", "đi\u0303"}, {"đi thôi"}},
        {"cu", {"cu"}, {"xe cũ"}},
    };
    for (const auto& [entry, refused, allowed] : examples) {
        const WordList words(entry);
        INFO(entry);
        CHECK(words.problems().empty());
        for (const char* text : refused) {
            INFO(text);
            CHECK(words.matches(text));
        }
        for (const char* text : allowed) {
            INFO(text);
            CHECK_FALSE(words.matches(text));
        }
    }
}

TEST_CASE("entries that share a prefix are all matched") {
    const WordList words("turn*\nturnip\ntur\nturnip soup\n*ip");
    for (const char* text : {"turned", "tur", "a pip"}) {
        CHECK(words.matches(text));
    }
    CHECK_FALSE(words.matches("turf soup"));
}

TEST_CASE("a word list may have any line endings, bullets, quotes and comments") {
    const char* file = GENERATE("\uFEFFturnip\r\n\r\n# a comment\r\nrutabaga\r\n", "turnip\rrutabaga",
                                "turnip,\nrutabaga,\n", "  \"turnip\",\n  \"rutabaga\"", "- turnip\n* rutabaga",
                                "1. turnip\n2. rutabaga", "turnip # a comment\nrutabaga\t\n");
    const WordList words(file);
    CHECK(words.problems().empty());
    CHECK(words.matches("turnip"));
    CHECK(words.matches("rutabaga"));
    CHECK_FALSE(words.matches("a comment"));
}

TEST_CASE("a line that cannot be used is named by its number, and the others are still used") {
    const std::string line = GENERATE(as<std::string>{}, "a", "a*", "*", "---", "caf\xE9", R"(\bword\b)", "^word$",
                                      "w[o0]rd", "w.*d", "w(o|0)rd", "turnip, rutabaga", "turnip;rutabaga",
                                      R"(["turnip", "rutabaga"])", std::string(100'000, 'x'));
    const WordList words("casino\r\n\r\n" + line + "\r\npoker");
    REQUIRE(words.problems().size() == 1);
    CHECK(words.problems()[0].line_number == 3);
    CHECK(words.matches("poker"));
    CHECK_FALSE(words.matches("what a game"));
}

}  // namespace marienbad::core
