#pragma once

#include "server/core/ports/context.hpp"
#include "server/store/daily.hpp"

namespace marienbad::core {

/// Reads today's board through `reads`. If nobody has asked for it yet, draws and stores it first.
Task<store::DailyBoard> todays_board(Context& context, ReadQueue& reads);

/// Answers the request `daily`.
Task<Reply> serve_daily(Context& context, PlayerId player);

}  // namespace marienbad::core
