import Sheen
import SheenImport
import SheenProtocol

/// `sheen import`.
enum Import {
    static func run(_ arguments: Arguments) throws(Exit) {
        #if NO_IMPORT
            throw .failure(
                SheenError("the ARMv6 program has no room for import; run it on another machine, and copy the result"))
        #else
            let folder = arguments["output"] ?? ""
            let omissions = try Exit.failing { () throws(SheenError) in
                let theme = try PlymouthImport(arguments.positional[0])
                try theme.write(to: folder)
                return theme.omissions
            }
            try Program.output("The theme is in \(folder.printableLine). This did not carry over:")
            for omission in omissions { try Program.output("- " + omission.printableLine) }
        #endif
    }
}
