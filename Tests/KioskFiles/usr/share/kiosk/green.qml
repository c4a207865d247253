import QtQuick

Window {
    visible: true
    color: "#00c000"
}
