// Facts in the shape that `setup` gives them, and about the size that a small server has.
import { createHash, randomInt } from "node:crypto";

const hexOf = (/** @type {string} */ text) => createHash("sha256").update(text).digest("hex");

/**
 * What identifies the machine is the same in every run. Clocks, memory and free space move.
 * @param {string} host
 * @param {number} time
 */
export function gatheredFacts(host, time) {
  /**
   * @template T
   * @param {number} count
   * @param {(hex: string, index: number) => T} make
   */
  const several = (count, make) => Array.from({ length: count }, (_, index) => make(hexOf(host + index), index));
  const features = Object.fromEntries(
    several(60, (_, index) => [`tx_offload_feature_${index}`, index % 3 ? "off [fixed]" : "on"]),
  );
  const interfaces = several(3, (hex, index) => [
    `ansible_eth${index}`,
    { device: `eth${index}`, macaddress: hex.slice(0, 12).replace(/..(?!$)/g, "$&:"), mtu: 1500, features },
  ]);
  const facts = {
    ansible_hostname: host.split(".")[0],
    ansible_fqdn: host,
    ansible_machine_id: hexOf(host).slice(0, 32),
    ansible_date_time: { iso8601_micro: new Date(time + randomInt(1000)).toISOString() },
    ansible_memfree_mb: randomInt(8000),
    ansible_uptime_seconds: Math.floor(time / 1000) % 10_000_000,
    ansible_ssh_host_key_rsa_public: Buffer.from(several(13, (hex) => hex).join(""), "hex").toString("base64"),
    ansible_mounts: several(12, (hex, index) => ({
      ...{
        device: `/dev/vda${index}`,
        mount: `/srv/volume${index}`,
        fstype: "ext4",
        options: "rw,relatime",
        uuid: hex.slice(0, 32),
      },
      ...{ block_available: randomInt(1e7), inode_available: randomInt(1e6), size_available: randomInt(1e10) },
    })),
    ...Object.fromEntries(interfaces),
  };
  return { action: "gather_facts", changed: false, ansible_facts: facts };
}
