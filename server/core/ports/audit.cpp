#include "server/core/ports/audit.hpp"

namespace marienbad::core {

record::OperatorActed audit_record(const Call& call, std::string_view detail, WallTime now) {
    protocol::Action action{.at_ms = epoch_ms(now), .whom = RoomCode{call.to.id}.display()};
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
    return {std::move(action)};
}

}  // namespace marienbad::core
