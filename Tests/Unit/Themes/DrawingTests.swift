import Sheen
import Testing

@testable import SheenTestSupport

/// What browsers do with an SVG and librsvg does not. Each drawing has four tiles.
struct DrawingTests {
    static let orange: UInt32 = 0xE05A10
    static let navy: UInt32 = 0x000080
    static let teal: UInt32 = 0x008080
    static let black: UInt32 = 0
    static let cases: [(String, [UInt32])] = [
        (
            tiles(
                #"style="fill:var(--a, #e05a10)""#, #"fill="var(--a,var(--b,navy))""#,
                #"style='font-family:"A";--a:var(--b);--b:teal;fill:var(--a)'"#, #"fill="rgb(var(--r, 224), 90, 16)""#),
            [orange, navy, teal, orange]
        ),
        (
            "<style>:root{--a:#e05a10;--c:var(--a)} #c{fill:var(--c)} /* } */ .b{--a:navy} rect{fill:var(--a)}</style>"
                + tiles("", #"class="a b""#, #"id="c" class="b""#, #"style="fill:teal""#),
            [orange, navy, orange, teal]
        ),
        (
            "<style>g &gt; rect + rect{--a:navy}<![CDATA[ g>[x='32']~*{--a:teal !important} rect:hover{--a:red} ]]></style><g>"
                + tiles(
                    #"fill="var(--a)""#, #"fill="var(--a)""#, #"fill="var(--a)""#, #"style="--a:red;fill:var(--a)""#)
                + "</g>", [black, navy, navy, teal]
        ),
        (
            #"<g fill="teal" style="--a:var(--b);--b:var(--a);--c:navy">"#
                + tiles(
                    #"fill="red" style="fill:var(--none)""#, #"fill="var(--a, #e05a10)""#,
                    #"style="--c:inherit;fill:var(--c)""#, #"style="--c:initial;fill:var(--c,#e05a10)""#) + "</g>",
            [teal, orange, navy, orange]
        ),
        (
            "<style>rect{fill:red} @media (prefers-color-scheme: light){rect{fill:navy}} @media screen{.a{fill:teal}}"
                + "@media (prefers-color-scheme:dark), print{rect{fill:white}}</style>"
                + tiles("", #"class="a""#, #"style="fill:light-dark(rgb(224, 90, 16), white)""#, ""),
            [navy, teal, orange, navy]
        ),
        (
            ##"<style>defs #r{fill:var(--a,#e05a10)}</style><defs><rect id="r" width="16" height="16"/><use id="u" href="#r"/></defs>"##
                + ##"<use href="#r"/><use x="16" href="#r" style="--a:navy"/><g style="--a:teal"><use x="32" href="#u"/></g>"##
                + ##"<g id="self"><use href="#self"/></g>"##, [orange, navy, teal, black]
        ),
        (
            #"<linearGradient id="g" style="--a:navy"><stop stop-color="var(--a)"/></linearGradient>"#
                + tiles(##"fill="url(#g)""##, ##"fill="teal" style="fill:teal;fill:color(display-p3 0.2 0.5 0.5)""##),
            [navy, teal, black, black]
        ),
        (
            "<style>@layer y, x; .a{fill:#e05a10} @layer x{#a, .b{fill:navy} .c{fill:red !important}}"
                + "@layer y{#b{fill:red} .c{fill:teal !important}} .c{fill:red !important}</style>"
                + tiles(#"id="a" class="a""#, #"id="b" class="b""#, #"class="c""#), [orange, navy, teal, black]
        ),
        (
            #"<style>rect{fill:#e05a10}</style><style media="(prefers-color-scheme: dark)">rect{fill:white}</style>"#
                + #"<style media="print">rect{fill:red}</style><style media="screen">.a{fill:navy}</style>"#
                + #"<style media="print"/>"# + tiles("", #"class="a""#), [orange, navy, black, black]
        ),
        ("<style>svg{background-color:#e05a10}</style>" + tiles(#"fill="navy""#), [navy, orange, orange, orange]),
        ("<style>svg{background:transparent}</style>" + tiles(#"fill="navy""#), [navy, black, black, black]),
        (
            tiles(#"id="admin(1)" aria-label="Logo (from us)" style="--a:teal;fill:VAR(--a)""#),
            [teal, black, black, black]
        ),
        (
            "<style>:root{--a:#e05a10;color-scheme:dark}</style>"
                + tiles(
                    #"style="fill:var(--a);fill:oklch(0.63 0.18 42)""#, #"style="fill:light-dark(red,navy)""#,
                    #"style="color-scheme:light dark;fill:light-dark(teal,red)""#), [orange, navy, teal, black]
        ),
        (tiles(#"style="fill:hsl(180 100 25.1)""#, #"fill="rgb(0 0% 128)""#), [teal, navy, black, black]),
        ("<style>.a{Fill :navy}</style>" + tiles(#"style="FILL:teal""#, #"class="a""#), [teal, navy, black, black]),
        (#"<g fill="teal">"# + tiles(#"fill="red" style="fill:unset""#) + "</g>", [teal, black, black, black]),
        (
            tiles(#"style="fill:#e05a10 icc-color(FOGRA39, 0, 0.8, 1, 0)""#, #"fill="navy icc-color(a, 1, 1, 0, 0)""#),
            [orange, navy, black, black]
        ),
        (
            tiles(
                #"style="fill:rgb(0, 50.2%, 50.2%);fill:Teal;stroke-width:1.5e-1PX;stroke-dasharray:1,2;marker:none""#,
                #"transform="matrix(1,0 0 1-0 .0)rotate(0)" color="navy" fill="url('#no') currentColor" opacity="100%""#
            ), [teal, navy, black, black]
        ),
    ]

    let folder = ThemeFolder()

    static func tiles(_ attributes: String...) -> String {
        attributes.enumerated().map { #"<rect x="\#(16 * $0)" width="16" height="16" \#($1)/>"# }.joined()
    }

    @discardableResult
    private func write(_ body: String, prolog: String = "") throws -> String {
        let text = prolog + #"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="16">\#(body)</svg>"#
        return try folder.directory.write(text.utf8, to: "a.svg")
    }

    @Test(arguments: cases)
    func itsStylesAreThoseOfABrowser(body: String, expected: [UInt32]) throws {
        let path = try write(body)
        #expect(try Image(file: path).difference(fromTiles: expected) == 0)
        #expect(try KeptFile(path).decoder().findFlaws() == [])
    }

    @Test(arguments: [
        "gzip -k a.svg; mv a.svg.gz b", "sed s/UTF-8/UTF-16/ a.svg | iconv -t UTF-16 >b",
        "sed s/UTF-8/ISO-8859-1/ a.svg | iconv -f UTF-8 -t ISO-8859-1 >b", #"{ printf '\357\273\277'; cat a.svg; } >b"#,
    ])
    func itMayBeCompressedOrInAnotherEncoding(conversion: String) throws {
        let prolog = #"<?xml version="1.0" encoding="UTF-8"?><!-- <é> --><!DOCTYPE svg [<!ENTITY s "fill:navy;>">]>"#
        try write(Self.tiles(#"id="é" fill="var(--a,teal)""#, #"style="&s;""#), prolog: prolog)
        try run("sh", "-c", "cd $0; export LC_ALL=C.UTF-8; " + conversion, folder.directory.path)
        #expect(try folder.image("b").difference(fromTiles: [Self.teal, Self.navy, 0, 0]) == 0)
    }

    @Test func aStyleInAnEntityHasItsVariables() throws {
        let prolog = #"<!DOCTYPE svg [<!ENTITY st0 "fill:var(--a,teal);"><!ENTITY st1 '--a:navy;'>]>"#
        let path = try write(Self.tiles(#"style="&st0;""#, #"style="&st1;&st0;""#), prolog: prolog)
        #expect(try Image(file: path).difference(fromTiles: [Self.teal, Self.navy, 0, 0]) == 0)
    }

    @Test(arguments: [
        ("clip-path", "inset(0 80% 0 0)"), ("mix-blend-mode", "plus-lighter"), ("transform", "translate(40%,40%)"),
        ("transform", "rotate(.1turn)"), ("fill", "initial"), ("fill", "CanvasText"), ("fill", "hsl(400 100 30)"),
        ("stop-color", "unset"), ("stroke-width", "1rem"), ("vector-effect", "non-scaling-stroke"),
    ])
    func checkNamesAValueThatWouldBePassedOver(property: String, value: String) throws {
        let flaws = try KeptFile(write(Self.tiles(#"style="\#(property):\#(value)""#))).decoder().findFlaws()
        #expect(flaws.count == 1 && flaws[0].contains(#"uses CSS's value "\#(value)" for \#(property),"#), "\(flaws)")
    }

    @Test(arguments: [
        ("gzip -c a.svg | head -c 40", "it is cut short"), ("echo text | gzip", "what it holds is no SVG"),
        ("head -c 70M /dev/zero | gzip -1", "it unpacks to over 64 MiB"),
    ])
    func badCompressedInputIsNamed(command: String, cause: String) throws {
        try write("")
        try run("sh", "-c", "cd $0; \(command) >b.svgz", folder.directory.path)
        #expect(try folder.problems("[logo]\nimage = b.svgz").joined().hasSuffix(cause))
    }

    @Test(arguments: ["PNG", "JPEG", "WEBP"], [false, true])
    func anEmbeddedPictureHasItsColors(format: String, isInFilter: Bool) throws {
        try folder.draw(
            PictureColorTests.tools + """
                import base64
                rgb.save('a', '\(format)', icc_profile=adobe, quality=100, subsampling=0, lossless=True)
                open('text', 'wb').write(base64.encodebytes(open('a', 'rb').read()).replace(b'\\n', b'&#10;'))
                """)
        let text = try String(utf8: Files.read(folder.path("text"), limit: 1 << 20))
        let link = #"href="data:image/\#(format.lowercased());base64,\#(text)""#
        let filter = #"<filter id="f" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">"#
        let path = try write(
            isInFilter
                ? filter + #"<feImage \#(link)/></filter><rect width="64" height="16" filter="url(#f)"/>"#
                : #"<image width="64" height="16" \#(link)/>"#)
        #expect(try Image(file: path).difference(fromTiles: PictureColorTests.fromAdobe) <= 3)
        #expect(try KeptFile(path).decoder().furtherLibraries.contains { $0.name == "liblcms2.so.2" })
    }

    @Test(arguments: [
        (tiles(#"fill="var(--a, oklch(0.6 0.15 40))""#), "uses CSS's oklch()"),
        ("<style>rect:not(.a){fill:var(--a)}</style>", #"has styles under "rect:not(.a)""#),
        ("<style>@media (min-width: 9px){rect{fill:red}}</style>", #"has styles under "@media (min-width: 9px)""#),
        ("<style>rect{fill:red} .a{fill:lab(50 0 0)}</style><g class='a' fill='red'/>", "uses CSS's lab()"),
        (tiles(#"style="fill:rgb(from red r g b)""#), "uses CSS's relative colours"),
        (tiles(#"style="transform:rotate(180deg);transform-origin:center""#), "uses CSS's transform-origin"),
        ("<g style='rotate:9deg'/>", "uses CSS's property rotate"),
        ("<style>svg{background:linear-gradient(red,blue)}</style>", "uses CSS's background"),
        ("<style>:is(.a,.b){fill:red}</style>", #"has styles under ":is(.a,.b)""#),
        ("<style>:where(.a){fill:red}</style>", #"has styles under ":where(.a)""#),
        ("<style>svg{ .a{fill:red} }</style>", #"has styles under "svg { … { … } }""#),
        ("<style>@property --a{initial-value:red}</style>", #"has styles under "@property --a""#),
        ("<style>@layer a{@layer b{rect{fill:red}}}</style>", #"has styles under "@layer b""#),
        ("<style>@layer a{rect{fill:red}} rect:not(.a){fill:blue}</style>", #"has styles under "rect:not(.a)""#),
        ("<style media='(min-width: 9px)'>rect{fill:red}</style>", #"has styles under "@media (min-width: 9px)""#),
        // <svg fill="var(--a)"/>
        ("<image href='data:image/svg+xml;base64,PHN2ZyBmaWxsPSJ2YXIoLS1hKSIvPg=='/>", "has an SVG embedded in it"),
        ("<style>@import 'a.css';</style>", "refers to another file"),
        ("<rect><animate attributeName='x' to='9'/></rect>", "is animated"),
        ("<foreignObject/>", "has HTML in it"),
        ("<image href='data:image/png;base64,AAAA'/>", "is not a PNG"),
    ])
    func checkSaysWhatWouldDiffer(body: String, flaw: String) throws {
        try run("gzip", "-S", "z", write(body + #"<rect width="9" height="9" fill="red"/>"#))
        let findings = try folder.findings("[logo]\nimage = a.svgz")
        #expect(findings.count == 1 && findings[0].contains("a.svgz " + flaw), "\(findings)")
    }

    @Test func variablesAndCopiesThatMultiplyComeToAnEnd() throws {
        let variables = (1...60).map { "--v\($0):var(--v\($0 - 1)) var(--v\($0 - 1));" }.joined()
        let path = try write(Self.tiles(#"style="--v0:a;\#(variables)fill:var(--v60,teal)""#))
        #expect(try Image(file: path).difference(fromTiles: [Self.teal, 0, 0, 0]) == 0)
        let padding = String(repeating: " ", count: 20_000)
        let groups = (1...40).map {
            ##"<g id="g\##($0)">\##(padding)<use href="#g\##($0 - 1)"/><use href="#g\##($0 - 1)"/></g>"##
        }
        try write(#"<defs><g id="g0" fill="var(--a)"/>\#(groups.joined())</defs>"#)
        // Where all elements have the same variables, nothing is copied.
        #expect(try KeptFile(path).decoder().findFlaws() == [])
        try write(#"<defs style="--a:red"><g id="g0" fill="var(--a)"/>\#(groups.joined())</defs>"#)
        #expect(try KeptFile(path).decoder().findFlaws().joined().contains("repeats too many parts"))
    }
}
