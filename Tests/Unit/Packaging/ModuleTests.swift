import Foundation
import Testing

@testable import SheenTestSupport

/// The modules are as the manual's table has them.
struct ModuleTests {
    let sources = Project.root + "/Sources"

    /// In the table's order.
    func documentedModules() throws -> [String] {
        let manual = try String(contentsOfFile: Project.root + "/docs/architecture.md", encoding: .utf8)
        let section = try #require(manual.components(separatedBy: "\n## ").first { $0.hasPrefix("Modules") })
        let cells = section.matches(of: /\n\| ([^|]+) \|/).map { String($0.1) }
        return cells.flatMap { $0.matches(of: /`(Sheen\w*)`/).map { String($0.1) } }
    }

    func files(of module: String) throws -> [(name: String, text: String)] {
        try FileManager.default.subpathsOfDirectory(atPath: "\(sources)/\(module)").filter { $0.hasSuffix(".swift") }
            .map { ($0, try String(contentsOfFile: "\(sources)/\(module)/\($0)", encoding: .utf8)) }
    }

    @Test func eachImportsOnlyEarlierOnes() throws {
        let modules = try documentedModules()
        let folders = try FileManager.default.contentsOfDirectory(atPath: sources).filter { $0.hasPrefix("Sheen") }
        #expect(modules.sorted() == folders.sorted())
        for (row, module) in modules.enumerated() {
            let imports = try files(of: module).flatMap {
                $0.text.matches(of: /import (Sheen\w*)/).map { String($0.1) }
            }
            #expect(Set(imports).subtracting(modules[...row]) == [], "\(module)")
        }
    }

    @Test func onlyTheProductsPassImportsOn() throws {
        let exporting = try documentedModules().filter { try files(of: $0).contains { $0.text.contains("@_exported") } }
        #expect(exporting == ["SheenClient", "SheenDisplay", "Sheen"])
    }
}
