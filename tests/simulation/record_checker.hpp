#pragma once

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// Checks the stored records of standing tables and of the board of the day against the stored games.
void check_records(ObservedDisk& disk);

}  // namespace marienbad::test
