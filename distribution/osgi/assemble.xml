<?xml version="1.0" encoding="UTF-8"?>
<!-- Indexes the bundles, adds the .bndrun, and packs the bundles with their feature into a Karaf archive. -->
<project default="assemble">
  <target name="assemble">
    <pathconvert property="jars" pathsep=" ">
      <fileset dir="${tree}/bundles"/>
      <chainedmapper>
        <flattenmapper/>
        <globmapper from="*" to="bundles/*"/>
      </chainedmapper>
    </pathconvert>
    <java classname="aQute.bnd.main.bnd" classpathref="maven.plugin.classpath" dir="${tree}" fork="true"
        failonerror="true">
      <arg line="index --name Baton ${jars}"/>
    </java>
    <copy file="baton.bndrun" todir="${tree}" overwrite="true"/>
    <copy file="features.xml" todir="${project.build.directory}" overwrite="true">
      <filterset>
        <filter token="version" value="${project.version}"/>
      </filterset>
    </copy>
    <zip destfile="${tree}/baton.kar">
      <zipfileset file="${project.build.directory}/features.xml"
          fullpath="repository/org/batonmpi/baton-osgi/${project.version}/baton-osgi-${project.version}-features.xml"/>
      <mappedresources>
        <fileset dir="${tree}/bundles"/>
        <firstmatchmapper>
          <regexpmapper from="^(baton-.*)-([0-9].*)\.jar$" to="repository/org/batonmpi/\1/\2/\0"/>
          <regexpmapper from="^(org\.osgi\..*)-([0-9].*)\.jar$" to="repository/org/osgi/\1/\2/\0"/>
          <regexpmapper from="^(.*\.felix\.scr)-([0-9].*)\.jar$" to="repository/org/apache/felix/\1/\2/\0"/>
        </firstmatchmapper>
      </mappedresources>
    </zip>
  </target>
</project>
