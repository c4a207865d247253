import Sheen
import SheenImport
import Testing

@testable import SheenTestSupport

struct ImportTests {
    @Test func twoStepKeepsItsPicturesPlacesAndWords() throws {
        let keys = """
            VerticalAlignment=.7
            WatermarkHorizontalAlignment=.5
            WatermarkVerticalAlignment=.96
            BackgroundStartColor=0x102030
            BackgroundEndColor=0x000040
            ProgressBarBackgroundColor=0x01020380
            TitleFont=Cantarell Bold 30
            [boot-up]
            UseFirmwareBackground=true
            [updates]
            UseProgressBar=true
            SuppressMessages=true
            Title=Wait\u{1B}[2J "now"
            SubTitle=Stay on
            """
        let pictures = numbered("throbber-", 1...12) + ["animation-1.png", "watermark.png", "header-image.png"]
        let theme = try PlymouthSample("two-step", keys: keys, pictures: pictures).imported()
        #expect(theme["background", "colors"] == "#102030, #000040")
        #expect(theme["logo", "firmware", "modes"] == "yes|boot")
        #expect(try theme.frames("image-throbber") == Array(0...11))
        #expect(theme["image-throbber", "frame-rate", "modes", "width", "y"] == "6|boot|40px|70%")
        #expect(theme["image-ending", "modes"] == "shutdown, reboot")
        // Nearly half a pixel higher, to be rounded as Plymouth does.
        #expect(theme["image-watermark", "x", "y", "anchor", "offset-y"] == "50%|96%|50% 96%|-0.48px")
        #expect(theme["image-header", "y", "anchor", "offset-y"] == "70%|50% 100%|-10.48px")
        #expect(theme["bar", "modes", "width", "color", "track-color"] == "update|400px|#000000|#01020380")
        #expect(theme["words", "boot", "update", "update-note"] == "|Wait ”now”|Stay on")
        #expect(theme["title", "size", "bold"] == "40px|yes")
        #expect(theme["message", "modes"] == "boot, shutdown, reboot")
        #expect(theme.says("The animation that ends a boot is left out"))
    }

    @Test(arguments: ["", "[updates]\nTitle=Wait", "[updates]\nTitle=\nSubTitle="])
    func anUpdateAlwaysHasATitleAndAWarning(keys: String) throws {
        let theme = try PlymouthSample("two-step", keys: keys, pictures: ["progress-0.png"]).imported()
        let stage = try Stage((800, 480), theme: SplashTheme(file: theme.output + "/theme.ini"))
        try stage.play("mode update", "progress 50", "sleep 2")
        _ = try stage.picture()
        let shown = stage.screen.scene.texts(in: stage.screen.scene.root).map(\.label.string)
        #expect(shown == [keys.hasSuffix("Wait") ? "Wait" : "Installing update", "Do not switch off."])
        #expect(theme.says("Sheen's own warning") && theme.says("Sheen's own title") != keys.hasSuffix("Wait"))
    }

    @Test func aThrobberWithNoOtherEndingDoesNotLoop() throws {
        let pictures = numbered("progress-", 0...2) + numbered("throbber-", 0...2)
        let theme = try PlymouthSample("two-step", pictures: pictures).imported()
        #expect(theme.parts == ["image-progress", "image-ending"])
        #expect(theme["image-progress", "follow-progress", "modes"] == "yes|boot, update")
        #expect(theme["bar", "show"] == "no")
    }

    @Test func aScriptGivesItsFramesInOrderAndItsColours() throws {
        let script = """
            shade.red = 0.2; // Window.SetBackgroundTopColor(1, 1, 1);
            Window.SetBackgroundTopColor(shade.red, 0, 1);
            /* Window.SetBackgroundTopColor(1, 1, 1); */
            Window.SetBackgroundBottomColor(0, 2 * shade.red, 0); # and no more
            for (i = 0; i < 540; i++) frames[i] = Image("frame-" + i + ".png");
            player = Sprite();
            player.SetX(Window.GetX() + (Window.GetWidth(0) / 2 - frames[0].GetWidth() / 2));
            player.SetY(Window.GetHeight() - 50);
            tick = 0;
            fun refresh() { player.SetImage(frames[Math.Int(tick / 4) % 540]); tick++; }
            Plymouth.SetRefreshFunction(refresh);
            """
        let theme = try PlymouthSample("script", script: script, pictures: numbered("frame-", 0...540)).imported()
        #expect(theme["background", "colors"] == "#3300ff, #006600")
        #expect(try theme.frames("image-frames-1") == (0..<540).map { $0 % 256 })
        #expect(theme["image-frames-1", "frame-rate", "width", "height"] == "12.5|40px|20px")
        #expect(theme["image-frames-1", "x", "y", "anchor", "offset-y"] == "50%|100%|50% 100%|-30px")
        #expect(theme.says("These pictures are not used: frame-540.png."))
    }

    @Test(arguments: [
        (
            #"for (i = 1; i <= 3; i++) f[i] = Image("a/" + i + ".png");"#, "s.SetImage(f[n]); n += 0.5;", [1, 2, 3],
            "25"
        ),
        (
            #"while (k < 4) { f[k] = Image("a/" + k + ".png"); k++; }"#, "s.SetImage(f[3 - n]); n++;", [3, 2, 1, 0],
            "50"
        ),
        (#"f[0] = Image("a/2.png"); f[1] = Image("a/0.png");"#, "n = n + 0.1; s.SetImage(f[n % 2]);", [2, 0], "5"),
        ("", #"s.SetImage(Image("a/" + (n % 2 + 1) + ".png")); n++;"#, [1, 2], "50"),
        ("Plymouth.SetRefreshRate(10);", #"s.SetImage(Image("b0" + n + ".png")); n++;"#, [4, 5], "10"),
    ])
    func framesAreFoundHoweverTheyAreLoaded(setUp: String, refresh: String, order: [Int], rate: String) throws {
        let script = "n = 0; k = 0; s = Sprite(); \(setUp) fun r() { \(refresh) } Plymouth.SetRefreshFunction(r);"
        let pictures = numbered("a/", 0...3) + ["b09.png", "b10.png"]
        let theme = try PlymouthSample("script", script: script, pictures: pictures).imported()
        #expect(try theme.frames("image-frames-1") == order)
        #expect(theme["image-frames-1", "frame-rate"] == rate)
    }

    @Test func framesAndBarsFollowTheProgress() throws {
        let script = """
            for (i = 0; i < 3; i++) f[i] = Image(i + ".png");
            pie = Sprite(); bar = Sprite(); bar.SetPosition(Window.GetWidth() / 2 - 100, Window.GetHeight() / 2 - 3, 1);
            fun progress(time, done) {
                pie.SetImage(f[Math.Int(done * 2)]);
                bar.SetImage(Image("bar.png").Scale(200 * done, 6));
            }
            Plymouth.SetBootProgressFunction(progress);
            """
        let theme = try PlymouthSample("script", script: script, pictures: numbered("", 0...2) + ["bar.png"]).imported()
        #expect(theme["image-frames-1", "follow-progress"] == "yes")
        #expect(theme["bar", "width", "height", "x", "y", "color", "modes"] == "200px|6px|50%|50%|#030000|none")
    }

    /// The pictures are 20 rows high, on a page of #333.
    @Test(arguments: [
        ("[(0, 0, 0, 0)] * 2 + ['white'] * 6 + [(0, 0, 0, 90)] * 12", "#ffffff|6px|-5px"),
        ("['#333'] * 14 + ['orange'] * 4 + ['#333'] * 2", "#ffa500|4px|6px"),
        ("['white'] + ['navy'] * 8 + ['black'] * 2 + ['navy'] * 9", "#000080|20px|none"),
        ("[(255, 255, 255, 128)] * 20", "#ffffff80|20px|none"),
        ("[0] * 8 + ['black'] + ['#ff8000'] * 2 + ['black'] + [0] * 8", "#ff8000|4px|none"),
        ("[0] * 8 + ['white'] + ['#ff8000'] * 2 + ['white'] + [0] * 8", "#ff8000|4px|none"),
        ("[(0, 0, 255, 150)] * 9 + ['#e0f8ff'] * 2 + [(0, 0, 255, 150)] * 9", "#0000ff96|2px|none"),
    ])
    func aBarHasTheColorAndThePlaceThatShow(rows: String, expected: String) throws {
        let script = """
            Window.SetBackgroundTopColor(0.2, 0.2, 0.2); Window.SetBackgroundBottomColor(0.2, 0.2, 0.2);
            bar = Sprite(); bar.SetPosition(Window.GetWidth() / 2 - 100, Window.GetHeight() / 2 - 10, 1);
            fun progress(time, done) { bar.SetImage(Image("bar.png").Scale(200 * done, 20)); }
            Plymouth.SetBootProgressFunction(progress);
            """
        let theme = try PlymouthSample("script", script: script)
        // Plymouth ignores the profile.
        try ThemeFolder().draw(
            PictureColorTests.tools + """
                a = Image.new('RGBA', (9, 20))
                for y, color in enumerate(\(rows)): a.paste(color, (0, y, 9, y + 1))
                a.save('\(theme.folder)/bar.png', icc_profile=icc('colord/SwappedRedAndGreen'))
                """)
        let bar = try theme.imported()["bar", "color", "height", "offset-y", "y", "anchor"]
        let middle = Int(expected.split(separator: "|")[2].dropLast(2)) ?? 0
        let picture = try ThemeFolder().picture(
            "[theme]\nbase = \(theme.output)\n[bar]\ncolor = red", size: (800, 480), "progress 100", "sleep 2")
        #expect(bar.hasPrefix(expected.split(separator: "|").dropLast().joined(separator: "|") + "|"), "\(bar)")
        #expect(picture.area(of: .red).minY + picture.area(of: .red).maxY == 480 + 2 * middle)
    }

    @Test func aBarsTrackGoesWhereTheBarMoves() throws {
        let script = """
            logo = Sprite(Image("a.png")); track = Sprite(Image("a.png")); track.SetPosition(100, 100, 0);
            bar = Sprite(); bar.SetPosition(102, 106, 1);
            fun progress(time, done) { bar.SetImage(Image("a.png").Scale(36 * done, 8)); }
            Plymouth.SetBootProgressFunction(progress);
            """
        let theme = try PlymouthSample("script", script: script, pictures: ["a.png"]).imported()
        #expect([theme["image-picture-1", "gives-way"], theme["image-picture-2", "gives-way"]] == ["none", "yes"])
        #expect(theme["bar", "track-color"] == "#000000")
        #expect(theme["percentage", "show"] == "no")
    }

    @Test func picturesKeepTheColorsThatPlymouthShows() throws {
        let theme = try PlymouthSample("script", script: #"a = Sprite(Image("a.png"));"#)
        try ThemeFolder().draw(PictureColorTests.tools + "png(rgb, adobe); sh('cp a \(theme.folder)/a.png')")
        let copy = try Image(file: theme.imported().output + "/picture-1.png")
        #expect(copy.difference(fromTiles: PictureColorTests.asStored) == 0)
    }

    @Test(arguments: [
        ("w, h", "stretch"), ("40 * Math.Max(w / 40, h / 20), 20 * Math.Max(w / 40, h / 20)", "cover"),
        ("w, w / 2", "contain"),
    ])
    func aPictureThatFillsTheScreenIsTheBackground(size: String, fit: String) throws {
        let script = """
            w = Window.GetWidth(); h = Window.GetHeight();
            logo = Sprite(Image("logo.png"));
            back = Sprite(Image("back.png").Scale(\(size)));
            back.SetZ(-1);
            """
        let theme = try PlymouthSample("script", script: script, pictures: ["back.png", "logo.png"]).imported()
        #expect(theme.parts == ["background", "image-picture-1"])
        #expect(theme["background", "fit"] == fit)
    }

    @Test func spritesThatAFunctionMakesKeepTheirPlaces() throws {
        let script = """
            Make = fun(name) {
                local.sprite = Sprite(Image(name)); sprite.width = Image(name).GetWidth();
                return sprite | global.Make;
            } | Sprite;
            fun middle(part) { return Window.GetWidth() / 2 - part / 2; }
            a = Make("a.png"); b = Make("b.png");
            a.SetX(middle(a.width)); b.SetX(Window.GetWidth() - b.width);
            for (i = 0; i < 2; i++) { f[i] = Make(i + ".png"); f[i].SetOpacity(0); }
            """
        let theme = try PlymouthSample("script", script: script, pictures: ["a.png", "b.png", "0.png", "1.png"])
            .imported()
        #expect([theme["image-picture-1", "x"], theme["image-picture-2", "x"]] == ["50%", "100%"])
        #expect(theme.says("The frames from \"0.png\" are left out") && !theme.says("The place"))
    }

    @Test func aSpriteThatMayHaveBeenPlacedIsNotLeftInTheCorner() throws {
        let script = """
            fun make() { s = Sprite(Image("a.png")); if (Math.Random()) return s; }
            make().SetPosition(100, 100, 0);
            """
        let theme = try PlymouthSample("script", script: script, pictures: ["a.png"]).imported()
        #expect(theme["image-picture-1", "x", "y"] == "50%|50%" && theme.says("so it is centred"))
    }

    @Test(arguments: [#"Image.Text("Hello").GetHeight()"#, "top.GetHeight()"])
    func theHeightOfWhatIsNotKnownGivesNoPlace(height: String) throws {
        let script = #"fun top() { return 9; } a = Sprite(Image("a.png")); a.SetY(\#(height));"#
        let theme = try PlymouthSample("script", script: script, pictures: ["a.png"]).imported()
        #expect(theme.parts == [] && theme.says("The place of \"a.png\" could not be read"))
    }

    @Test func whatAScriptLosesIsSaid() throws {
        let script = """
            lock = Sprite(Image("lock.png"));
            fun normal() { lock.SetOpacity(0); }
            fun password() { box = Sprite(Image("box.png")); }
            Plymouth.SetDisplayNormalFunction(normal);
            Plymouth.SetDisplayPasswordFunction(password);
            dot = Sprite(Image("dot.png")); dot.SetX(Math.Random());
            wheel = Sprite(); missing = Image("missing.png"); hello = Image.Text("Hello");
            film = Sprite(); n = 0;
            fun refresh() {
                wheel.SetImage(Image("wheel.png").Rotate(n));
                if (Math.Random() > 0.5) n++;
                film.SetImage(Image(n + ".png"));
            }
            Plymouth.SetRefreshFunction(refresh);
            """
        let pictures = ["lock.png", "box.png", "dot.png", "wheel.png", "0.png", "1.png"]
        let theme = try PlymouthSample("script", script: script, pictures: pictures).imported()
        #expect(theme.parts == ["image-picture-1", "image-frames-2"])
        for words in ["\"dot.png\" could not be read", "turns", "missing.png", "own texts", "timing", "box.png, dot"] {
            #expect(theme.says(words), "\(words) in \(theme.omissions)")
        }
    }

    @Test func nothingIsWrittenOutsideTheOutputOrOverAFile() throws {
        let script = #"a = Sprite(Image("../up.png")); b = Sprite(Image("sample.script"));"#
        let theme = try PlymouthSample("script", script: script, pictures: ["../up.png"]).imported()
        #expect(Files.names(in: theme.directory.path) == ["output", "up.png", "download"])
        #expect(Files.names(in: theme.output) == ["theme.ini", "picture-1.png"])
        for taken in [theme.output, theme.folder, theme.folder + "/sample.script", ""] {
            #expect(throws: SheenError.self) { try PlymouthImport(theme.folder).write(to: taken) }
        }
        #expect(try Files.read(theme.folder + "/sample.script", limit: 999) == Array(script.utf8))
    }

    @Test func whatCannotBeImportedIsRefusedWithTheReason() throws {
        func refusal(_ theme: String) -> String {
            #expect(throws: SheenError.self) { try PlymouthImport(theme) }?.description ?? ""
        }
        let theme = try PlymouthSample("tribar")
        #expect(refusal(theme.folder).includes("\"tribar\", and only two-step and script themes"))
        #expect(refusal(theme.directory.path).includes("has no .plymouth file"))
        #expect(refusal(theme.folder + "/sample.script").includes("is not a Plymouth theme"))
        #expect(refusal("no-such-theme").includes("/usr/share/plymouth/themes/no-such-theme"))
        let scriptless = try PlymouthSample("script")
        try Files.remove(scriptless.folder + "/sample.script")
        #expect(refusal(scriptless.folder).includes("cannot find the script"))
    }

    @Test func brokenThemesGiveThemesWithoutMistakes() throws {
        let words = """
            ( ) { } [ ] ; ; , . = += ++ - * / % ! < == && if else for while fun return a a s f 0 1 99999999999999999999 \
            "0.png" " /* Image( Image("0.png") Sprite( s=Sprite(Image("0.png")); s.SetX( s.SetImage( s.SetOpacity( \
            .Scale( .Crop( Window.GetWidth() Window.SetBackgroundTopColor( Plymouth.SetRefreshFunction(f); f() Image(a+".png")
            """.pieces(separatedBy: " ")
        var random = Seeded(1)
        var scripts = (0..<150).map { _ in (0..<60).map { _ in random.pick(words) }.joined(separator: " ") }
        scripts += ["(", "{", "-", "a[", "a=", "if(a)", "fun f(){"].map { String(repeating: $0, count: 5000) }
        scripts += ["while (1) {}", "fun f() { f(); } f();", "a = \"a\";" + String(repeating: "a += a;", count: 99)]
        scripts.append(
            "fun f0() { return 1; }"
                + (1...30).map { "fun f\($0)() { f\($0 - 1)(); f\($0 - 1)(); return 1; }" }.joined()
                + "f30();")
        for script in scripts { _ = try PlymouthSample("script", script: script, pictures: ["0.png"]).imported() }
        for number in ["-1e300", "1e300", "0xffffffffff", "0", "nan", ""] {
            let keys = [
                "HorizontalAlignment", "VerticalAlignment", "ProgressBarWidth", "ProgressBarHeight", "Font",
                "BackgroundEndColor", "TitleVerticalAlignment", "WatermarkVerticalAlignment",
            ].map { "\($0)=\(number)" }
            let pictures = ["progress-0.png", "watermark.png", "header-image.png"]
            _ = try PlymouthSample("two-step", keys: keys.joined(separator: "\n"), pictures: pictures).imported()
        }
    }
}
