#pragma once

#include "server/core/session/lag_probes.hpp"

namespace marienbad::core {

/// Catches what is sent to a phone that has gone to sleep without closing its connection. The room takes its player for
/// present, so it neither keeps the result for them nor pushes it. This class does both, if the connection ends without
/// having shown a sign of life since.
class Receipts {
public:
    Receipts(Context& context, Connections& connections, LagProbes& probes)
        : context_(context), connections_(connections), probes_(probes) {}

    void after_state(const Event& event, const protocol::State& state);
    void before_removing(const Session& session);

private:
    void ask_for_receipt(const Member& member);

    Context& context_;
    Connections& connections_;
    LagProbes& probes_;
};

}  // namespace marienbad::core
