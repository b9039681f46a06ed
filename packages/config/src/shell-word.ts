/** Any text as one word of a POSIX shell, in which nothing is expanded. */
export const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`
