from spadesleague.storage import without_comments


def test_only_comments_on_lines_of_their_own_are_left_out():
    code = b'/* first */ open("//here"); // why\nlet a = 1; /* last */\n'
    assert without_comments(b"// One.\n  /**\n   * Two.\n   */\n" + code + b"/* 3 */\n") == code
