extension Translation {
    static var korean: Translation {
        Translation(
            "ko",
            """
            boot = 시작하는 중
            update = 업데이트 설치 중
            shutdown = 종료하는 중
            reboot = 다시 시작하는 중
            failure = 문제가 발생했습니다
            update-note = 전원을 끄지 마세요.
            update-failure = 업데이트에 실패했습니다
            stopped = 프로그램이 완료되기 전에 중지되었습니다.
            done = 완료
            update-done = 업데이트 설치 완료
            retry = 실패했습니다. 다시 시도하세요.
            continue = 계속
            caps-lock = Caps Lock이 켜져 있습니다
            reveal = 표시
            conceal = 숨기기
            help = 도움말
            extra = 기타
            yes = 예
            no = 아니요
            close = 닫기
            back = 뒤로
            year = 년
            month = 월
            day = 일
            hour = 시
            minute = 분
            details = 세부 정보
            no-details = 아직 표시할 내용이 없습니다.
            ok = 확인
            cancel = 취소
            shift = Shift
            erase = 삭제
            percent = {}%
            seconds-left = 1분 미만 남았습니다.
            minute-left = 약 1분 남았습니다.
            minutes-left = 약 {}분 남았습니다.
            hours-left = 약 {}시간 남았습니다.
            size-units = B|kB|MB|GB|TB
            decimal-mark = .
            size-of = {} / {}
            speed = {}/초
            playground-radius = 모서리 반경
            playground-grabber = 손잡이
            playground-edge = 가장자리에 고정
            playground-dim = 배경 어둡게
            playground-stack = 다른 시트 열기
            playground-stacked = 다른 시트
            """)
    }
}
