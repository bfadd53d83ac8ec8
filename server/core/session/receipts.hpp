#pragma once

#include "server/core/session/lag_probes.hpp"

namespace marienbad::core {

/// Catches what is sent to a phone that has gone to sleep without closing its connection. The room takes its player for
/// present, and so keeps no news for them. If the connection ends and has shown no sign of life since, this does.
class Receipts {
public:
    Receipts(Context& context, Connections& connections, LagProbes& probes)
        : context_(context), connections_(connections), probes_(probes) {}

    void after_state(const Event& event, const protocol::State& state);
    void before_removing(const Session& session);

private:
    Task<> keep(row::News result);

    Context& context_;
    Connections& connections_;
    LagProbes& probes_;
};

}  // namespace marienbad::core
