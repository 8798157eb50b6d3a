import { useState } from "preact/hooks";
import { attempt } from "../../game";
import { download } from "../../net/transfer";
import { Icon } from "./Icon";

export function Download({ path, label }: { path: string; label: string }) {
  const [busy, setBusy] = useState(false);
  async function begin(event: MouseEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    await attempt(download(path));
    setBusy(false);
  }
  return (
    <a class="button" href={path} download aria-disabled={busy} onClick={begin}>
      <Icon name="download" />
      {label}
    </a>
  );
}
