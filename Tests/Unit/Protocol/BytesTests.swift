import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// The code that handles text in bulk, against the plainest way of doing the same.
struct BytesTests {
    @Test func aQueueOfWipedBytesActsAsAnArray() {
        var random = Seeded(3)
        let queue = WipedBytes()
        var expected: [UInt8] = []
        for _ in 0..<2000 {
            let more = (0..<random.int(0...90)).map { _ in random.byte() }
            let count = random.int(0...expected.count)
            switch random.int(0...4) {
            case 0:
                queue.removeFirst(count)
                expected.removeFirst(count)
            case 1:
                queue.removeLast(count)
                expected.removeLast(count)
            default:
                if random.chance() {
                    queue.append(contentsOf: more)
                } else {
                    queue.append(contentsOf: more.lazy.map { $0 })
                }
                expected += more
            }
            #expect(queue.array == expected && Array(queue) == expected)
            #expect(queue.string == String(decoding: expected, as: UTF8.self))
        }
    }

    @Test func everySpecialByteIsFoundAtEveryPlaceInAWord() throws {
        let scalars = (0...0xA1).map { Unicode.Scalar(UInt8($0)) } + ["é", "Ā", "更"]
        for scalar in scalars {
            for place in 0..<18 {
                let text = String(repeating: "!", count: place) + String(scalar) + "#abcdefgh"
                let json = Data(JSON(text).text.utf8)
                #expect(try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed) as? String == text)
                #expect(JSON(parsing: json) == JSON(text))
                #expect((text.printable == text) == (!scalar.isControl || scalar == "\n"))
            }
        }
    }
}
