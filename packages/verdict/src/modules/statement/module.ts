import { type Description, inCollection, movedTo } from "../module.ts";

/** Modules that pass on whatever they are given, to a database or into a container. */
export default [
  {
    names: [
      ...movedTo("community.postgresql", "postgresql_query"),
      ...inCollection("community.postgresql", "postgresql_script"),
      ...inCollection("community.mysql", "mysql_query"),
      ...inCollection("community.docker", "docker_container_exec"),
      ...inCollection("containers.podman", "podman_container_exec"),
      ...inCollection("kubernetes.core", "k8s_exec"),
    ],
    looksAtHost: true,
    // Two statements for one database or container need have nothing to do with each other.
    target: () => null,
    steps: () => [],
  },
] satisfies Description[];
