def vtt(*cues):
    timed = (f"00:00:{i:02}.000 --> 00:00:{i + 1:02}.000 align:start\n{cue}" for i, cue in enumerate(cues))
    return "WEBVTT\nKind: captions\n\nNOTE a draft\n\n" + "\n\n".join(timed)


def test_sentences_run_across_cues_without_tags_and_sounds(read):
    cues = ["{\\an8}[gulls]\n<i>The ferry stops...</i>", "...in May.", "- Who says so?\n- The council does."]
    srt = "\n\n".join(f"{i + 1}\n00:00:0{i},000 --> 00:00:0{i + 1},000\n{cue}" for i, cue in enumerate(cues))
    expected = ["The ferry stops in May.", "Who says so?", "The council does."]
    assert read("\ufeff" + srt.replace("\n", " \r\n"), "a.srt") == expected


def test_rolling_captions_say_each_word_once(read):
    cues = [
        " \nthe<00:00:00.500><c> ferry</c>",
        "the ferry\n ",
        "the ferry\nstops here in",
        "stops here in may &amp; june",
    ]
    assert read(vtt(*cues), "a.vtt") == ["the ferry stops here in may & june"]


def test_a_speaker_is_named_once_for_each_turn(read):
    cues = ["<v Pilot>The tide is", "<v Pilot>too low.", "Mate: We can", "Mate: wait here."]
    assert read(vtt(*cues), "a.vtt") == ["Pilot: The tide is too low.", "Mate: We can wait here."]
