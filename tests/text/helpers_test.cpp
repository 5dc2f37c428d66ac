#include <doctest/doctest.h>

#include "libtiming/profile/statistics.hpp"
#include "writers/text/columns.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"

using namespace timing::text;
using timing::not_known;

TEST_CASE("printable text cannot steer a terminal") {
  CHECK(printable("a\x1b[2J\n\t\x7f") == "a\\x1b[2J\\x0a\\x09\\x7f");
  CHECK(printable("größe 計算 🙂") == "größe 計算 🙂");
  CHECK(printable("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(printable(std::string{'\xe2', '\x80', '\xae'}) == "\\xe2\\x80\\xae");
  CHECK(printable("\xe9t\xe9") == "\\xe9t\\xe9");
  CHECK(printable("\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82") ==
        "\\xc0\\xaf \\xed\\xa0\\x80 \\xf4\\x90\\x80\\x80 \\xe2\\x82");
  CHECK(valid_utf8("a\n\xff") == "a\n\\xff");
}

TEST_CASE("widths are in columns, and no character is cut in two") {
  CHECK(display_width("größe") == 5);
  CHECK(display_width("計算") == 4);
  CHECK(pad_left("計算", 5) == " 計算");
  CHECK(pad_right("größe", 3) == "größe");
  CHECK(std::string(cut("計算", 3)) == "計");
  CHECK(shorten("abcdefghijklm", 9) == "abc...klm");
  CHECK(shorten("abcdefghi", 9) == "abcdefghi");
  CHECK(display_width(shorten("計算計算計算計算計算", 10)) <= 10);
}

TEST_CASE("numbers for people") {
  CHECK(duration(820) == "820 ns");
  CHECK(duration(999.6e6) == "1.00 s");
  CHECK(duration(43e9) == "43.0 s");
  CHECK(duration(2280e9) == "38 min");
  CHECK(duration(23700e9) == "6 h 35 min");
  CHECK(duration(10799e9) == "3 h 0 min");
  CHECK(bytes(512) == "512 B");
  CHECK(bytes(1.5 * 0x1p30) == "1.50 GiB");
  CHECK(energy(1.25e12) == "1.25 MJ");
  CHECK(count(6e9) == "6,000,000,000");
  CHECK(count(-123) == "-123");
  CHECK(counted(1, "rank") == "1 rank");
  CHECK(percent(0.125) == "12.5%");
  CHECK(duration(not_known) + bytes(not_known) + count(not_known) + percent(not_known) == "----");

  const std::vector<std::int32_t> ranks{0, 1, 2, 3, 7, 9, 10};
  CHECK(rank_ranges(ranks) == "0-3,7,9-10");
  CHECK(rank_ranges(ranks, 2) == "0-3,7,...");
}

TEST_CASE("columns align whatever their colour") {
  Columns table({{"Name", Align::left}, {"N"}, {"Note", Align::left}});
  table.add({"計算\t", {"12", Colour::red}});
  CHECK(table.render() == "Name       N  Note\n計算\\x09  12\n");
  CHECK(table.width() == 18);
  CHECK(table.render(true).ends_with("計算\\x09  \x1b[31m12\x1b[0m\n"));
}
