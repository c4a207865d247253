import SheenBase
import SheenProtocol
import SheenValues

// The bytes and the speed that a tool has reported.
extension Splash {
    struct TransferReport: Equatable {
        let figures: Transfer
        /// When the figures are too old to show. Nothing else would take them away after a `pipe`.
        let expiry: Double
    }

    private static var transferSeconds: Double { 10 }

    /// Nil unless an update is under way, and the figures are fresh.
    package func transfer(at now: Double) -> Transfer? {
        guard isUpdating, let transferReport, now < transferReport.expiry else { return nil }
        return transferReport.figures
    }

    mutating func report(_ transfer: Transfer, now: Double) {
        guard isOpen else { return }
        transferReport = transfer.isEmpty ? nil : TransferReport(figures: transfer, expiry: now + Self.transferSeconds)
        lastReport = now
    }
}

extension Transfer {
    /// For `status` and the saved state.
    package var json: JSON { JSON(["bytes": JSON(bytes), "total": JSON(total), "speed": JSON(speed)]) }

    /// As `12 MB of 40 MB (1.2 MB/s)`.
    func text(in words: Words) -> String {
        guard !words[.sizeUnits].isEmpty else { return "" }
        let amount = bytes.map { bytes in
            total.map { words[.sizeOf, [words.size(bytes), words.size($0)]] } ?? words.size(bytes)
        }
        let rate = speed.map { words[.speed, [words.size($0)]] } ?? ""
        guard let amount, !amount.isEmpty else { return rate }
        return rate.isEmpty ? amount : "\(amount) (\(rate))"
    }
}
