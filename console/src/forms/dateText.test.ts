import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { formatDateText, formatZonedTime, parseDate, parseDateTime } from "./dateText";

beforeEach(() => void vi.stubEnv("TZ", "Europe/Berlin"));
afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["en-US", "03/04/2027", "2027-03-04"],
  ["en-GB", "03/04/2027", "2027-04-03"],
  ["de-DE", "3.4.2027", "2027-04-03"],
  ["de-DE", "2027-03-04", "2027-03-04"],
  ["de-DE", "4. März 2027", "2027-03-04"],
  ["en-US", "Mar 4, 2027", "2027-03-04"],
  ["en-GB", "29/02/2028", "2028-02-29"],
])("%s parses the date %j", (locale, text, expected) => {
  expect(parseDate(text, locale)).toEqual({ value: expected });
});

test.each([
  ["04/31/2027", "doesn't exist"],
  ["02/29/2027", "doesn't exist"],
  ["13/01/2027", "doesn't exist"],
  ["03/04/27", "four digits"],
  ["03/04/0027", "four digits"],
  ["03/04", "MM/DD/YYYY"],
  ["03/04/2027 10:00", "MM/DD/YYYY"],
  ["tomorrow", "MM/DD/YYYY"],
])("the date %j is rejected", (text, expected) => {
  expect(parseDate(text, "en-US").error).toContain(expected);
});

test.each([
  ["de-DE", "05.03.2027 18:30", "2027-03-05T17:30:00.000Z"],
  ["de-DE", "05.07.2027, 8:30", "2027-07-05T06:30:00.000Z"],
  ["en-US", "Mar 5, 2027, 6:30 PM", "2027-03-05T17:30:00.000Z"],
  ["en-US", "03/05/2027 12:15 am", "2027-03-04T23:15:00.000Z"],
  ["en-US", "2027-03-05T18:30", "2027-03-05T17:30:00.000Z"],
  ["en-US", "2027-03-05T18:30:00-05:00", "2027-03-05T23:30:00.000Z"],
])("%s parses the timestamp %j", (locale, text, expected) => {
  expect(parseDateTime(text, locale)).toEqual({ value: expected });
});

test.each([
  ["05.03.2027", "Add a time"],
  ["05.03.2027 24:30", "Add a time"],
  ["05.03.2027 18", "DD.MM.YYYY HH:MM"],
  ["31.04.2027 18:30", "doesn't exist"],
  ["2027-04-31T18:30Z", "DD.MM.YYYY HH:MM"],
  ["28.03.2027 02:30", "clocks go forward"],
])("the timestamp %j is rejected", (text, expected) => {
  expect(parseDateTime(text, "de-DE").error).toContain(expected);
});

test.each(["en-US", "de-DE", "ja-JP", "ko-KR", "hu-HU", "bg-BG", "th-TH", "ar-EG"])(
  "%s parses the text that it formats",
  (locale) => {
    const [date, timestamp] = ["2027-03-04", "2027-03-04T17:30:00.000Z"];
    expect(parseDate(formatDateText(date, false, locale), locale).value).toBe(date);
    expect(parseDateTime(formatDateText(timestamp, true, locale), locale).value).toBe(timestamp);
  },
);

test("a displayed timestamp names its time zone", () => {
  expect(formatZonedTime("2027-04-05T16:30:00Z", "de-DE")).toBe("05.04.2027, 18:30 MESZ");
});
