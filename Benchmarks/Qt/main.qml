// Plays one of the scenes of SheenScreens, a frame after each swap:
//     qml main.qml -- SCENE WIDTH HEIGHT ROTATION PICTURE-FOLDER FIRST WARM LAST
// The last three are frames. For its caller to measure, it prints "warm" and pauses at WARM, and "done" at LAST.
import QtQuick
import "shared.js" as Shared

Window {
    id: window

    readonly property var words: Qt.application.arguments.slice(-8)
    readonly property int warmFrame: Number(words[6])
    readonly property int lastFrame: Number(words[7])
    readonly property var scenes: ({
        "slide": ["Slide.qml", {}],
        "fade": ["Fade.qml", {}],
        "list": ["NetworkList.qml", {}],
        "text": ["Paragraphs.qml", {}],
        "zoom": ["Zoom.qml", {}],
        "dial": ["Dial.qml", {}],
        "reading": ["Reading.qml", {}],
        "empty": ["Rectangles.qml", {inARow: 1, percent: 100}],
        "wallpaper": ["Wallpaper.qml", {}],
        "rectangle": ["Rectangles.qml", {inARow: 1, percent: 30}],
        "rectangles": ["Rectangles.qml", {inARow: 3, percent: 25}],
        "pictures": ["Pictures.qml", {name: "photograph-100x100-0"}],
        "translucent-pictures": ["Pictures.qml", {name: "icon-100"}],
        "turned-pictures": ["Pictures.qml", {name: "icon-100", areTurned: true}],
        "labels": ["Labels.qml", {}],
        "screen-of-text": ["OneLongLabel.qml", {}],
        "arcs": ["Arcs.qml", {}],
        "cards": ["FallingCards.qml", {}],
        "cards-overlay": ["FallingCards.qml", {hasOverlay: true}],
        "cards-translucent": ["FallingCards.qml", {cardOpacity: 0.5}],
        "cards-group": ["FallingCards.qml", {cardOpacity: 0.5, areGroups: true}],
        "cards-scrolling": ["ScrollingCards.qml", {}],
        "widgets": ["Widgets.qml", {}]
    })

    width: stage.rotation ? stage.height : stage.width
    height: stage.rotation ? stage.width : stage.height
    color: Shared.paper
    flags: Qt.FramelessWindowHint
    visible: true

    onFrameSwapped: {
        if (stage.frame === lastFrame)
            end.start()
        else if (stage.frame === warmFrame)
            pause.begin()
        else
            stage.frame += 1
    }

    Component.onCompleted: {
        const [file, properties] = scenes[words[0]]
        const component = Qt.createComponent(file)
        if (!component.createObject(stage, properties)) {
            console.error(component.errorString())
            Qt.exit(1)
        }
    }

    FontLoader { source: "file:///usr/share/fonts/opentype/inter/Inter-Regular.otf" }
    FontLoader { source: "file:///usr/share/fonts/opentype/inter/Inter-Bold.otf" }

    Timer {
        id: pause

        function begin() {
            if (!running)
                console.info("warm")
            start()
        }

        interval: 100
        onTriggered: stage.frame += 1
    }

    // The wait lets an X server take the last frame.
    Timer {
        id: end
        interval: 50
        onTriggered: console.info("done")
    }

    // Every scene is made within this item, and reads its properties by its id.
    Item {
        id: stage

        property int frame: Number(window.words[5])
        readonly property bool isSmall: width * height <= 800 * 480

        function picture(name) { return `file://${window.words[4]}/${name}.png` }

        function grid(columns, rows, roomBelow = 0) { return Shared.grid(columns, rows, width, height - roomBelow) }

        function gridAtPitch(across, down, roomBelow = 0) {
            return grid(Math.floor((width - 16) / across), Math.floor((height - 56 - roomBelow) / down), roomBelow)
        }

        anchors.centerIn: parent
        width: Number(window.words[1])
        height: Number(window.words[2])
        rotation: Number(window.words[3])
    }
}
