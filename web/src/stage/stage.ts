export async function mountStage(_host: HTMLElement): Promise<void> {}
