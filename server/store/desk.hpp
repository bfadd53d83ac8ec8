#pragma once

// How the operator's records are written. Their part of SqlReader is in the same file.

#include "server/core/ports/records.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

void write(Database& database, const core::record::Sanctioned& given);
void write(Database& database, const core::record::AddressBarred& given);
void write(Database& database, const core::record::Pardoned& given);
void write(Database& database, const core::record::Announced& given);
void write(Database& database, const core::record::Reported& given);
void write(Database& database, const core::record::ReportDismissed& given);
void write(Database& database, const core::record::OperatorActed& given);
void write(Database& database, const core::record::DeskTidied& given);

}  // namespace marienbad::store
