import Sheen
import Testing

@testable import SheenTestSupport

/// That a tool destroys no file which it did not write, and that its output appears whole or not at all.
struct OutputTests {
    let bench: Workbench

    init() throws {
        bench = try Workbench()
        try bench.run(
            "cp \(Project.root)/Examples/Themes/harbour/logo.png .; printf '[logo]\\nimage = logo.png\\n' >theme.ini")
    }

    private func sums(of files: String) throws -> String { try bench.run("cksum \(files)") }

    @Test(arguments: ["theme.ini", "logo.png", "script", "link.png", "hard.png", "folder/../logo.png"])
    func aPictureReplacesNoneOfItsInputs(output: String) throws {
        try bench.run("echo 'progress 5' >script; ln -s logo.png link.png; ln logo.png hard.png; mkdir folder")
        let before = try sums(of: "theme.ini logo.png script")
        let result = try bench.attempt("sheen render --theme ./theme.ini --size 64x64 --output \(output) script")
        #expect(result.status == 1)
        #expect(result.errors.contains(output))
        #expect(try sums(of: "theme.ini logo.png script") == before)
    }

    @Test func norAFileOfAThemeThatItsScriptHasShown() throws {
        let script = #"printf 'theme ./theme.ini\ntheme light\n' | sheen render --output logo.png -"#
        #expect(try bench.attempt(script).errors.contains("one of the files that the picture is made from"))
    }

    @Test func aScreenshotReplacesOnlyAPicture() throws {
        #expect(try bench.attempt("sheen screenshot theme.ini").errors.contains("is not a PNG"))
        #expect(
            try bench.run("touch shot.png.new; sheen screenshot shot.png; sheen screenshot shot.png; ls shot*")
                == "shot.png\nshot.png.new")
    }

    @Test(arguments: ["out", "link", "out/../out/"])
    func packingAgainRemovesOnlyWhatPackWrote(folder: String) throws {
        try bench.run(
            """
            sheen pack ./theme.ini --output out --size 320x200; ln -s out link
            echo notes >out/packed-notes.txt; cp logo.png out/packed-logo.png
            printf '[logo]\\nimage = out/packed-logo.png\\n' >second.ini
            """)
        let own = "out/packed-notes.txt out/packed-logo.png"
        let before = try sums(of: own)
        try bench.run("sheen pack ./second.ini --output \(folder) --size 320x200; sheen check ./out")
        #expect(try sums(of: own) == before)
    }

    @Test(arguments: [".", "link"])
    func aThemeIsNotPackedOverItself(folder: String) throws {
        let before = try sums(of: "theme.ini logo.png")
        #expect(try bench.attempt("ln -s . link; sheen pack ./theme.ini --output \(folder) --size 320x200").status == 1)
        #expect(try sums(of: "theme.ini logo.png") == before)
    }

    @Test func aFullDiskLeavesWhatWasThereAndAllowsAnotherTry() throws {
        let output = try bench.run(
            """
            /usr/bin/python3 -c 'import os; from PIL import Image; Image.frombytes("RGB", (320, 200), os.urandom(192000)).save("photo.png")'
            printf '[background]\\nimage = photo.png\\n' >large.ini
            mkdir disk plymouth; mount -t tmpfs -o size=128k none disk
            cp photo.png plymouth/watermark.png; printf '[Plymouth Theme]\\nModuleName=two-step\\n' >plymouth/p.plymouth
            sheen pack ./theme.ini --output disk/old --size 320x200 >/dev/null; sheen render --size 64x64 --output disk/shot.png /dev/null
            contents() { find disk | sort; find disk -type f | sort | xargs cksum; }
            each() {
                for line in 'pack ./large.ini --size 320x200 --output disk/'{old,new} 'import ./plymouth --output disk/imported' \\
                    'render --theme ./large.ini --size 320x200 --output disk/shot.png /dev/null'; do
                    sheen $line >/dev/null 2>&1 && echo -n 0 || echo -n $?
                done
            }
            contents >before; each; contents | diff before -; mount -o remount,size=4m disk; each
            """, prefix: ["unshare", "-rm"])
        #expect(output == "11110000")
    }
}
