#include "server/core/ports/context.hpp"

namespace marienbad::core {

row::Action audit_record(const Call& call, std::string_view detail, WallTime now) {
    row::Action action{.made = now, .whom = RoomCode{call.to.id}.display()};
    if (!detail.empty()) {
        action.whom.append(": ").append(detail);
    }
    visit(
        [&]<class Request>(const Request& asked) {
            action.what = Request::type;
            if constexpr (Request::traits.audited) {
                action.why = asked.reason.value_or("");
            }
        },
        call.request);
    return action;
}

}  // namespace marienbad::core
