<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="baton-@version@">
  <feature name="baton" version="@version@" description="Baton: MPI for Java">
    <!-- Declarative Services, for a Karaf that does not have them yet. -->
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.function/1.2.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.promise/1.3.0</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.service.component/1.5.1</bundle>
    <bundle dependency="true" start-level="30">mvn:org.apache.felix/org.apache.felix.scr/2.2.18</bundle>

    <bundle>mvn:org.batonmpi/baton-spi/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-pmi/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-netmod-shm/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-netmod-tcp/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-provider-api/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-provider-software/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-provider-libportals/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-provider-libfabric/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-provider-ucx/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-netmod-portals4/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-netmod-llc/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-netmod-mxm/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-core/@version@</bundle>
    <bundle>mvn:org.batonmpi/baton-mpi/@version@</bundle>
  </feature>
</features>
