# Every Qt class.
