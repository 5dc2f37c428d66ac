timing_part(timing_csv timing_text)
