/** The inputs of a transcript, without their prompts and answers. There are none in any other text. */
export function inputsOfTranscript(text: string): string[] {
  const inputs = text.replace(/\r\n?/g, "\n").matchAll(/^[ \t]*cgt> ?(.*(?:\n[ \t]*\.\.\.(?: {2}.*|$))*)/gm);
  return Array.from(inputs, ([, input = ""]) => input.replace(/\n[ \t]*\.\.\. {0,2}/g, "\n"));
}

/** What to run, for a text that may have been copied from a transcript. */
export function withoutPrompts(text: string): string {
  return /^\s*cgt>/.test(text) ? inputsOfTranscript(text).join("\n") : text;
}
