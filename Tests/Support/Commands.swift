import SheenProtocol
import Testing

/// The commands in some bytes, which must be the same whether they come whole, one at a time or in batches.
func decodeEveryWay<Decoder: CommandDecoder>(_ bytes: some Sequence<UInt8>, with fresh: Decoder) -> [Command] {
    outputsEveryWay(bytes, with: fresh).compactMap { $0 as? Command ?? ($0 as? OutputEvent)?.command }
}

func outputsEveryWay<Decoder: CommandDecoder>(_ bytes: some Sequence<UInt8>, with fresh: Decoder) -> [Decoder.Output] {
    var random = Seeded(7)
    let results = [1 << 30...1 << 30, 1...1, 1...40, 1...5000].map { sizes in
        var decoder = fresh
        var rest = Array(bytes)[...]
        var commands = [Decoder.Output]()
        while !rest.isEmpty {
            let size = random.int(sizes)
            commands += decoder.decode(Array(rest.prefix(size)))
            rest = rest.dropFirst(size)
        }
        return commands + decoder.finish()
    }
    #expect(results.allSatisfy { $0 == results[0] })
    return results[0]
}

extension [Command] {
    var percents: [Double] { compactMap { if case .progress(let percent, _, _) = $0 { percent } else { nil } } }
    var transfers: [Transfer] { compactMap { if case .transfer(let transfer) = $0 { transfer } else { nil } } }
    var messages: [String] { compactMap { if case .message(let text) = $0 { text } else { nil } } }
    var details: [String] { compactMap { if case .log(let text) = $0 { text } else { nil } } }
}

extension Command {
    init(line: String) throws { self = try #require(try Command.parse(line: Array(line.utf8))) }
}
