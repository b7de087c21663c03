// Words and figures as the whole page writes them.

/** A sentence from one of the engine's messages, which begin in lower case. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }).format;
